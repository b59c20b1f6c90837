package dev.shardlab.fielddata;

/**
 * A faster way to an answer that the plain path, which reads every match, also gives. {@link
 * Shortcuts} decides which are taken. {@code docs/performance.md} has the gain of each.
 */
public enum Shortcut {
  /** Filters look their values up in an {@link InvertedColumn}. */
  INVERTED_INDEX,
  /** Range filters skip or accept whole blocks, by their {@link BlockSummaries}. */
  BLOCK_RANGE_FILTER,
  /** A sort visits the most promising blocks first, and skips those that cannot compete. */
  BLOCK_SORT,
  /** Term queries are scored from postings that were unpacked into arrays. */
  UNPACKED_POSTINGS,
  /** {@code terms} takes a segment's counts from a table. */
  SEGMENT_TERM_COUNTS,
  /** The same where most documents match, by subtracting the others. */
  SUBTRACTED_TERM_COUNTS,
  /** Below such a {@code terms}, sub-aggregations look up the documents of the top terms. */
  TOP_TERM_DOCS,
  /** {@code terms} takes a block's counts from a table, for a field of few terms. */
  BLOCK_TERM_COUNTS,
  /** The top terms are selected in one pass over an array of counts. */
  DENSE_TOP_TERMS,
  /** A regular expression in {@code include} or {@code exclude} walks the term dictionary. */
  TERM_FILTER_WALK,
  /** A histogram finds buckets in a table of their bounds, and rounds no value. */
  HISTOGRAM_TABLE,
  /** A block whose values all lie in one range or interval goes to its bucket unread. */
  BLOCK_BUCKETS,
  /** Ranges and histograms count a segment by binary search in {@link DocsByValue}. */
  SEGMENT_RANGE_COUNTS,
  /** {@code filters} and {@code adjacency_matrix} count a segment by the sizes of bit sets. */
  SEGMENT_FILTER_COUNTS,
  /** {@code composite} reads only its page, from {@link DocsByValue}. */
  SORTED_COMPOSITE,
  /** {@code nested} lists the children of consecutive parents at once. */
  CONSECUTIVE_PARENTS,
  /** Sums of integers and floats are kept in longs. */
  INTEGER_SUMS,
  /** Metrics take a block's totals from its {@link BlockSummaries}. */
  BLOCK_TOTALS,
  /** For a block that mostly matches, metrics and {@code terms} subtract the other documents. */
  BLOCK_GAPS,
  /** Minimums and maximums skip the blocks that cannot change them. */
  BLOCK_EXTREMES,
  /** {@code cardinality} of a single bucket hashes each distinct value once. */
  DISTINCT_VALUES,
  /** {@code cardinality} keeps the hash of each term. */
  TERM_HASHES,
  /** {@code cardinality} keeps the hash of each document, where most values differ. */
  DOC_HASHES
}
