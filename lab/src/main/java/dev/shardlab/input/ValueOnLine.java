package dev.shardlab.input;

/** A value, and the line that it is on. */
record ValueOnLine(String text, long line) {
  @Override
  public String toString() {
    return InputException.quote(text) + " on line " + line;
  }
}
