package dev.shardlab.query.term;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.json.Options;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;

/**
 * The options of fuzzy matching.
 *
 * @param fuzziness a number of edits, {@code AUTO}, or {@code AUTO:low,high}
 */
public record FuzzyOptions(
    String fuzziness,
    int prefixLength,
    int maxExpansions,
    boolean transpositions,
    RewriteOption rewrite) {

  public static final String AUTO = "AUTO";
  public static final int DEFAULT_EXPANSIONS = 50;

  private static final int MAX_EDITS = 2;

  /** Its automata take some kilobytes for each letter. */
  private static final int MAX_TERM_LENGTH = 1000;

  private static final Pattern BY_LENGTH =
      Pattern.compile("AUTO(?::(\\d{1,9}),(\\d{1,9}))?", Pattern.CASE_INSENSITIVE);

  public FuzzyOptions {
    if (!BY_LENGTH.matcher(fuzziness).matches() && !fuzziness.matches("\\d+(\\.\\d*)?")) {
      throw EngineException.illegalArgument("Invalid fuzziness value: " + fuzziness);
    }
    if (prefixLength < 0 || maxExpansions <= 0) {
      throw EngineException.illegalArgument(
          "[prefix_length] must not be negative, and [max_expansions] must be positive");
    }
  }

  /** Queries differ in which of these options' names start with {@code fuzzy_}. */
  public static FuzzyOptions parse(Options options, String lengthsPrefix, String othersPrefix) {
    return new FuzzyOptions(
        options.string("fuzziness", AUTO),
        options.integer(lengthsPrefix + "prefix_length", 0),
        options.integer(lengthsPrefix + "max_expansions", DEFAULT_EXPANSIONS),
        options.flag(othersPrefix + "transpositions", true),
        RewriteOption.parse(options, othersPrefix + "rewrite"));
  }

  public FuzzyOptions withFuzziness(String other) {
    return new FuzzyOptions(other, prefixLength, maxExpansions, transpositions, rewrite);
  }

  FuzzyQuery query(Term term, Engine engine) {
    if (term.text().length() > MAX_TERM_LENGTH) {
      throw EngineException.illegalArgument(
          "a fuzzy term may have at most " + MAX_TERM_LENGTH + " characters");
    }
    var method = rewrite.method(FuzzyQuery.defaultRewriteMethod(maxExpansions));
    boolean exact =
        prefixLength >= term.text().length() && engine.has(QueryTraits.WHOLE_PREFIX_IS_EXACT);
    return new FuzzyQuery(
        term, exact ? 0 : edits(term.text()), prefixLength, maxExpansions, transpositions, method);
  }

  private int edits(String text) {
    Matcher lengths = BY_LENGTH.matcher(fuzziness);
    if (!lengths.matches()) {
      return (int) Math.min(MAX_EDITS, Double.parseDouble(fuzziness));
    }
    int length = text.codePointCount(0, text.length());
    int oneEdit = lengths.group(1) == null ? 3 : Integer.parseInt(lengths.group(1));
    int twoEdits = lengths.group(2) == null ? 6 : Integer.parseInt(lengths.group(2));
    return length < oneEdit ? 0 : length < twoEdits ? 1 : 2;
  }
}
