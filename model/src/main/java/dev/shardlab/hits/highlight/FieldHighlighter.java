package dev.shardlab.hits.highlight;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.settings.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.miscellaneous.LimitTokenOffsetFilter;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;

/** Highlights one field of one shard's hits. */
public abstract sealed class FieldHighlighter
    permits UnifiedFragments, PlainFragments, VectorFragments {
  final Field field;
  final Highlight options;
  final ShardContext context;
  final Plan plan;

  FieldHighlighter(Field field, Highlight options, ShardContext context) {
    this.field = field;
    this.options = options;
    this.context = context;
    this.plan =
        context
            .queries()
            .plan(Objects.requireNonNullElse(options.query(), context.queries().query()));
  }

  /** Null for a field that a pattern names and that the highlighter cannot take. */
  public static @Nullable FieldHighlighter of(
      Field field, Highlight options, ShardContext context) {
    boolean hasVectors = field.termVector().contains("offsets");
    if (options.pattern().contains("*")
        && (!field.supports(Capability.HIGHLIGHT_PATTERNS)
            || (options.type().equals("fvh") && !hasVectors))) {
      return null;
    }
    return switch (options.type()) {
      case "unified" -> new UnifiedFragments(field, options, context);
      case "plain" -> new PlainFragments(field, options, context);
      case "fvh" -> new VectorFragments(field, options, context);
      default ->
          throw EngineException.illegalArgument(
              "unknown highlighter type [%s] for the field [%s]"
                  .formatted(options.type(), options.pattern()));
    };
  }

  /** The fragments for one document's values. */
  public final List<String> fragments(List<String> values, int segment, int doc) {
    try {
      return highlight(values, segment, doc);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | IndexSearcher.TooManyClauses
        | FuzzyTermsEnum.FuzzyTermsException e) {
      // Lucene's highlighters throw these for odd sizes, and for tokens whose offsets go backwards.
      throw EngineException.illegalArgument(
          "cannot highlight [" + field.path() + "]: " + e.getMessage());
    }
  }

  abstract List<String> highlight(List<String> values, int segment, int doc) throws IOException;

  /** The fields of {@code matched_fields} that exist. */
  final List<Field> matchedFields() {
    return options.matchedFields().stream()
        .distinct()
        .map(context.reader()::field)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The offset past which no token is looked at. */
  final int analysisEnd() {
    Integer asked = options.maxOffset();
    return asked == null ? Integer.MAX_VALUE : asked < 0 ? indexLimit() : asked;
  }

  /** Refuses a text that is too long to analyse again. */
  final void checkLength(int length) {
    int limit = indexLimit();
    boolean asksTooMuch =
        options.maxOffset() != null
            && analysisEnd() > limit
            && context.engine().has(HitsTraits.MAX_ANALYZER_OFFSET);
    if (asksTooMuch || Math.min(length, analysisEnd()) > limit) {
      throw EngineException.illegalArgument(
          "%s has exceeded [%d] - maximum allowed to be analyzed for highlighting. This maximum can be set by changing the [%s] index level setting."
              .formatted(
                  asksTooMuch
                      ? "max_analyzer_offset"
                      : "The length of [" + field.path() + "] field",
                  limit,
                  Setting.MAX_ANALYZED_OFFSET.key()));
    }
  }

  /** The field's index analyzer, which stops at {@link #analysisEnd}. */
  final Analyzer analyzer(Field analysed) {
    Analyzer whole = TextIndex.spacingValues(analysed);
    return options.maxOffset() == null
        ? whole
        : new AnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
          @Override
          protected Analyzer getWrappedAnalyzer(String name) {
            return analysed.textSearch().indexAnalyzer();
          }

          @Override
          protected TokenStreamComponents wrapComponents(String name, TokenStreamComponents inner) {
            return new TokenStreamComponents(
                inner.getSource(),
                new LimitTokenOffsetFilter(inner.getTokenStream(), analysisEnd()));
          }
        };
  }

  private int indexLimit() {
    return context.reader().settings().integer(Setting.MAX_ANALYZED_OFFSET);
  }
}
