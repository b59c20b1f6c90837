package dev.shardlab.counts;

/** A count and a term's number in one long, which is higher for the term that a list puts first. */
final class SortKeys {
  private static final int TERM_BITS = 24;
  static final int MOST_TERMS = (1 << TERM_BITS) - 1;

  private SortKeys() {}

  static long of(long count, int term) {
    return (count << TERM_BITS) | (MOST_TERMS - term);
  }

  static long count(long key) {
    return key >>> TERM_BITS;
  }

  static int term(long key) {
    return MOST_TERMS - (int) (key & MOST_TERMS);
  }
}
