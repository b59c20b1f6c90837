package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.RowBlock;
import org.apache.lucene.util.ArrayUtil;

/** Some of another source's terms. */
final class FilteredTerms implements TermSource {
  /** Chooses among the terms of one document, which lie from {@code first} up to {@code end}. */
  interface Rule {
    boolean keeps(RowBlock rows, long[] terms, int row, int first, int end);
  }

  private final TermSource source;
  private final Rule rule;
  private final RowBlock kept = new RowBlock();
  private long[] keptTerms = {};

  FilteredTerms(TermSource source, Rule rule) {
    this.source = source;
    this.rule = rule;
  }

  @Override
  public RowBlock read(RowBlock block) {
    RowBlock rows = source.read(block);
    long[] terms = source.terms();
    int[] docs = rows.docs();
    int[] owners = rows.buckets();
    keptTerms = ArrayUtil.growNoCopy(keptTerms, rows.count());
    kept.clear(block.segment(), block.bucketLimit());
    kept.markRepeats();
    for (int row = 0, first = 0, end = 0; row < rows.count(); row++) {
      if (row == end) {
        first = row;
        while (end < rows.count() && docs[end] == docs[row] && owners[end] == owners[row]) {
          end++;
        }
      }
      if (rule.keeps(rows, terms, row, first, end)) {
        keptTerms[kept.count()] = terms[row];
        kept.add(docs[row], owners[row]);
      }
    }
    return kept;
  }

  @Override
  public long[] terms() {
    return keptTerms;
  }

  @Override
  public long min() {
    return source.min();
  }

  @Override
  public long max() {
    return source.max();
  }

  @Override
  public int compare(long left, long right) {
    return source.compare(left, right);
  }

  @Override
  public Object key(long term) {
    return source.key(term);
  }

  @Override
  public KeyStyle style() {
    return source.style();
  }
}
