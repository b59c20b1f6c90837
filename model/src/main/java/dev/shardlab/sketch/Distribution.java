package dev.shardlab.sketch;

import java.util.List;

/** What a shard knows of how its numbers are spread. */
public sealed interface Distribution permits Digest, HdrCounts {
  long count();

  /** An empty recorder with the settings that made this. */
  Recorder recorder();

  /** Prepares for questions. There must be at least one value. */
  ReadOut readOut();

  /** Like the engines, passes a lone part on as it is. */
  static Distribution merge(List<Distribution> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Recorder merged = parts.get(0).recorder();
    parts.forEach(merged::merge);
    return merged.result();
  }

  /** Builds a distribution. The order of the values can change it. */
  interface Recorder {
    void addAll(double[] values, int count);

    /** Takes in a distribution that has the same settings. */
    void merge(Distribution other);

    Distribution result();
  }

  interface ReadOut {
    /** The value that {@code percent} of all values lie below. */
    double percentile(double percent);

    /** The percentage of all values that lie below {@code value}. */
    double rank(double value);
  }
}
