package dev.shardlab.hits.highlight;

import java.io.IOException;
import java.util.function.Predicate;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.uhighlight.FieldOffsetStrategy;
import org.apache.lucene.search.uhighlight.OffsetsEnum;
import org.apache.lucene.search.uhighlight.UHComponents;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;

/**
 * Finds where a query matches a text that is analysed as one field, with Lucene's unified
 * highlighter.
 */
final class MatchOffsets extends UnifiedHighlighter {
  private final FieldOffsetStrategy strategy;

  /**
   * @param fields the query's fields whose terms count
   * @param wholeMatches whether to mark only what makes the query match, and a phrase as one
   */
  MatchOffsets(
      String field,
      Analyzer analyzer,
      Query query,
      Predicate<String> fields,
      boolean wholeMatches) {
    super(
        UnifiedHighlighter.builderWithoutSearcher(analyzer)
            .withFieldMatcher(fields)
            .withWeightMatches(wholeMatches));
    UHComponents components = getHighlightComponents(field, query, extractTerms(query));
    strategy = getOffsetStrategy(getOptimizedOffsetSource(components), components);
  }

  /** The values of an array are joined by {@link Fragmenter#SEPARATOR}. */
  OffsetsEnum in(String text) throws IOException {
    return strategy.getOffsetsEnum(null, 0, text);
  }

  @Override
  protected OffsetSource getOffsetSource(String field) {
    return OffsetSource.ANALYSIS;
  }
}
