package dev.shardlab.hits.highlight;

import dev.shardlab.analysis.AnalyzedText;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.search.highlight.Highlighter;
import org.apache.lucene.search.highlight.InvalidTokenOffsetsException;
import org.apache.lucene.search.highlight.NullFragmenter;
import org.apache.lucene.search.highlight.QueryScorer;
import org.apache.lucene.search.highlight.SimpleFragmenter;
import org.apache.lucene.search.highlight.SimpleHTMLFormatter;
import org.apache.lucene.search.highlight.SimpleSpanFragmenter;
import org.apache.lucene.search.highlight.TextFragment;

/** The {@code plain} highlighter: pieces of about one size, scored by their distinct terms. */
final class PlainFragments extends FieldHighlighter {
  /** {@code number} is its place in its value. */
  private record Fragment(String text, float score, int number) {}

  PlainFragments(Field field, Highlight options, ShardContext context) {
    super(field, options, context);
  }

  @Override
  List<String> highlight(List<String> values, int segment, int doc) throws IOException {
    Highlighter highlighter = highlighter();
    Highlight.Fragments asked = options.fragments();
    Analyzer analyzer = analyzer(field);
    List<Fragment> found = new ArrayList<>();
    int earlier = 0;
    for (String value : values) {
      context.budget().check();
      checkLength(value.length());
      String text =
          context.engine().has(HitsTraits.MAX_ANALYZER_OFFSET)
              ? value.substring(0, Math.min(value.length(), analysisEnd()))
              : value;
      try (TokenStream tokens = analyzer.tokenStream(field.path(), text)) {
        // Lucene sizes a queue by the count, and a text has no more fragments than characters.
        int count = Math.max(1, Math.min(asked.count(), text.length()));
        TextFragment[] best = highlighter.getBestTextFragments(tokens, text, false, count);
        for (TextFragment fragment : best) {
          if (fragment != null && fragment.getScore() > 0) {
            found.add(
                new Fragment(
                    fragment.toString(), fragment.getScore(), earlier + fragment.getFragNum()));
          }
        }
        earlier +=
            context.engine().has(HitsTraits.PLAIN_FRAGMENTS_NUMBERED_THROUGH) ? best.length : 0;
      } catch (InvalidTokenOffsetsException e) {
        throw new IllegalArgumentException(e);
      }
    }
    if (found.isEmpty()) {
      return options.noMatchSize() > 0 && !values.isEmpty() ? opening(values.get(0)) : List.of();
    }
    if (asked.bestFirst()) {
      found.sort(Comparator.comparingDouble(fragment -> -fragment.score()));
    } else if (context.engine().has(HitsTraits.PLAIN_FRAGMENTS_IN_TEXT_ORDER)) {
      found.sort(Comparator.comparingInt(Fragment::number));
    }
    return found.stream()
        .limit(asked.count() == 0 ? Integer.MAX_VALUE : asked.count())
        .map(Fragment::text)
        .toList();
  }

  private Highlighter highlighter() {
    QueryScorer scorer =
        new QueryScorer(
            PlanQueries.of(plan, (clause, path, query) -> query),
            options.requireFieldMatch() ? field.path() : null);
    Highlight.Markup markup = options.markup();
    Highlight.Fragments asked = options.fragments();
    Highlighter highlighter =
        new Highlighter(
            new SimpleHTMLFormatter(markup.preTags().get(0), markup.postTags().get(0)),
            markup.encoder(),
            scorer);
    highlighter.setMaxDocCharsToAnalyze(Integer.MAX_VALUE);
    highlighter.setTextFragmenter(
        asked.count() == 0
            ? new NullFragmenter()
            : switch (asked.fragmenter()) {
              case "span" -> new SimpleSpanFragmenter(scorer, asked.size());
              case "simple" -> new SimpleFragmenter(asked.size());
              default ->
                  throw EngineException.illegalArgument(
                      "unknown fragmenter option [%s] for the field [%s]"
                          .formatted(asked.fragmenter(), field.path()));
            });
    return highlighter;
  }

  /** Up to the last token that fits into {@code no_match_size}, or the whole text if all do. */
  private List<String> opening(String value) {
    int[] ends =
        new AnalyzedText(field.textSearch().indexAnalyzer(), value)
            .tokens().stream().mapToInt(AnalyzedText.TokenSpan::end).toArray();
    int end =
        IntStream.of(ends).allMatch(offset -> offset < options.noMatchSize())
            ? value.length()
            : IntStream.of(ends)
                .takeWhile(offset -> offset <= options.noMatchSize())
                .max()
                .orElse(0);
    return end > 0 ? List.of(value.substring(0, end)) : List.of();
  }
}
