package dev.shardlab.input;

/** Where a line starts in a file's bytes, once they are unpacked. */
record LineStart(long offset, long line) {
  static final LineStart FIRST = new LineStart(0, 1);
}
