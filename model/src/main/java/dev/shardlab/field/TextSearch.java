package dev.shardlab.field;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.index.IndexOptions;

/**
 * How a field's values and a query's text become terms, and how the field's Lucene index holds
 * them.
 *
 * @param positionGap the positions left between the values of an array
 */
public record TextSearch(
    Analyzer indexAnalyzer,
    Analyzer searchAnalyzer,
    Analyzer quoteAnalyzer,
    IndexOptions indexOptions,
    int positionGap,
    boolean norms,
    Scoring scoring) {
  /** Makes one term of the whole text. */
  public static final Analyzer VERBATIM = new KeywordAnalyzer();

  public enum Scoring {
    BM25,
    /** Each matching term scores the query's boost. */
    BOOLEAN,
    /** The whole query scores its boost. */
    CONSTANT
  }
}
