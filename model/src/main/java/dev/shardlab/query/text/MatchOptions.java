package dev.shardlab.query.text;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.FuzzyOptions;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how a text is matched, whatever the fields.
 *
 * @param analyzer null for each field's own
 * @param fuzzy null for exact terms
 * @param lenient whether a field that cannot take the text matches nothing, and is no error; null
 *     to be lenient only when all fields are searched
 * @param positionIncrements whether a phrase keeps the gaps that removed words leave
 */
public record MatchOptions(
    @Nullable String analyzer,
    Operator operator,
    @Nullable String minimumShouldMatch,
    @Nullable FuzzyOptions fuzzy,
    int slop,
    int maxExpansions,
    @Nullable Boolean lenient,
    boolean synonymPhrases,
    boolean positionIncrements) {

  public enum Operator {
    OR,
    AND
  }

  public enum Kind {
    TERMS,
    TERMS_THEN_PREFIX,
    PHRASE,
    PHRASE_THEN_PREFIX
  }

  /** What a text without terms matches. */
  public enum ZeroTerms {
    NONE,
    ALL
  }

  /** Reads the options of the {@code match} queries. */
  static MatchOptions parse(Options options, Kind kind) {
    options.unsupported("cutoff_frequency");
    FuzzyOptions fuzzy = FuzzyOptions.parse(options, "", "fuzzy_");
    int slop = options.integer("slop", 0);
    if (slop < 0) {
      throw EngineException.illegalArgument("No negative slop allowed.");
    }
    if (options.has("fuzziness") && (kind == Kind.PHRASE || kind == Kind.PHRASE_THEN_PREFIX)) {
      throw options.error("does not allow [fuzziness] for a phrase");
    }
    return new MatchOptions(
        options.string("analyzer"),
        options.choice("operator", Operator.OR),
        options.string("minimum_should_match"),
        options.has("fuzziness") ? fuzzy : null,
        slop,
        fuzzy.maxExpansions(),
        lenient(options),
        options.flag("auto_generate_synonyms_phrase_query", true),
        true);
  }

  /** Reads those of the query string queries, whose text holds the slop and the fuzziness. */
  static MatchOptions parseForSyntax(Options options) {
    return new MatchOptions(
        options.string("analyzer"),
        options.choice("default_operator", Operator.OR),
        null,
        null,
        0,
        FuzzyOptions.DEFAULT_EXPANSIONS,
        lenient(options),
        options.flag("auto_generate_synonyms_phrase_query", true),
        true);
  }

  /** An unknown analyzer is an error even where no field would use it. */
  static void checkAnalyzer(
      String query, String option, @Nullable String name, ShardContext context) {
    if (name != null && !context.reader().mapping().analysis().hasAnalyzer(name)) {
      throw context.queries().refusal("[" + query + "] " + option + " [" + name + "] not found");
    }
  }

  MatchOptions forPhrase(@Nullable String quoteAnalyzer, int phraseSlop) {
    String chosen = quoteAnalyzer == null ? analyzer : quoteAnalyzer;
    return new MatchOptions(
        chosen,
        operator,
        minimumShouldMatch,
        fuzzy,
        phraseSlop,
        maxExpansions,
        lenient,
        synonymPhrases,
        positionIncrements);
  }

  MatchOptions withPositionIncrements(boolean kept) {
    return new MatchOptions(
        analyzer,
        operator,
        minimumShouldMatch,
        fuzzy,
        slop,
        maxExpansions,
        lenient,
        synonymPhrases,
        kept);
  }

  MatchOptions lenientByDefault(boolean byDefault) {
    return new MatchOptions(
        analyzer,
        operator,
        minimumShouldMatch,
        fuzzy,
        slop,
        maxExpansions,
        lenient == null ? byDefault : lenient,
        synonymPhrases,
        positionIncrements);
  }

  /** The plan, or nothing if a lenient query does not suit the field. */
  Plan attempt(Supplier<Plan> plan) {
    try {
      return plan.get();
    } catch (EngineException | IllegalArgumentException e) {
      if (Objects.requireNonNullElse(lenient, false)) {
        return MatchAllOrNone.NONE;
      }
      throw e;
    }
  }

  private static @Nullable Boolean lenient(Options options) {
    return options.has("lenient") ? options.flag("lenient", false) : null;
  }
}
