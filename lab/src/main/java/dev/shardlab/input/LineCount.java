package dev.shardlab.input;

import java.util.function.LongFunction;

/** Counts the lines on which something happened, and remembers the first. */
final class LineCount {
  private long count;
  private long firstLine;

  void add(long line) {
    if (count++ == 0) {
      firstLine = line;
    }
  }

  boolean any() {
    return count > 0;
  }

  @Override
  public String toString() {
    return describe(line -> "line " + line);
  }

  String describe(LongFunction<String> place) {
    return place.apply(firstLine) + (count == 1 ? "" : " and " + (count - 1) + " more");
  }
}
