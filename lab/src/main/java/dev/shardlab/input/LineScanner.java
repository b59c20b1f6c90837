package dev.shardlab.input;

/**
 * The fast path of a {@link DocumentReader}, for files with a document on each line. It copies the
 * selected values straight from the bytes, and reports no errors: at a line that it cannot take it
 * stops, and the reader goes on from there.
 */
interface LineScanner {
  int STOP = -1;

  /**
   * Adds the line's document, if it has one, to the scanner's block.
   *
   * @param bytes in which the line ends in a line feed, and at least eight more bytes follow
   * @return where the next line starts, or {@link #STOP}
   */
  int scan(byte[] bytes, int start, int line);

  /** Where the next line starts, if this one ends here. Otherwise {@link #STOP}. */
  static int afterLineEnd(byte[] bytes, int at) {
    int feed = bytes[at] == '\r' ? at + 1 : at;
    return bytes[feed] == '\n' ? feed + 1 : STOP;
  }
}
