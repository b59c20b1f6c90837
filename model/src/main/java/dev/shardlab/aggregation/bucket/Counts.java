package dev.shardlab.aggregation.bucket;

import dev.shardlab.json.Options;

/** Reads options that say how many. */
final class Counts {
  private Counts() {}

  static int positive(Options options, String name, int fallback) {
    int value = options.integer(name, fallback);
    if (value <= 0) {
      throw options.invalid(name, "a number greater than 0");
    }
    return value;
  }
}
