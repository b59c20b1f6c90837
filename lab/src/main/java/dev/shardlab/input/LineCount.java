package dev.shardlab.input;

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
    return count == 1 ? "line " + firstLine : "line " + firstLine + " and " + (count - 1) + " more";
  }
}
