package dev.shardlab.query.term;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;

/**
 * How far a term may be from the one asked for.
 *
 * @param fuzziness a number of edits, {@code AUTO}, or {@code AUTO:low,high}
 */
public record Fuzzy(
    String fuzziness,
    int prefixLength,
    int maxExpansions,
    boolean transpositions,
    Rewrite rewrite) {

  public static final String AUTO = "AUTO";
  public static final int DEFAULT_EXPANSIONS = 50;

  private static final int MOST_EDITS = 2;

  /** Its automata take some kilobytes for each letter. */
  private static final int LONGEST_TERM = 1000;

  private static final Pattern BY_LENGTH =
      Pattern.compile("AUTO(?::(\\d{1,9}),(\\d{1,9}))?", Pattern.CASE_INSENSITIVE);

  public Fuzzy {
    if (!BY_LENGTH.matcher(fuzziness).matches() && !fuzziness.matches("\\d+(\\.\\d*)?")) {
      throw EngineException.illegalArgument("Invalid fuzziness value: " + fuzziness);
    }
    if (prefixLength < 0 || maxExpansions <= 0) {
      throw EngineException.illegalArgument(
          "[prefix_length] must not be negative, and [max_expansions] must be positive");
    }
  }

  /** Queries differ in which of these options' names start with {@code fuzzy_}. */
  public static Fuzzy parse(Options options, String lengthsPrefix, String othersPrefix) {
    return new Fuzzy(
        options.string("fuzziness", AUTO),
        options.integer(lengthsPrefix + "prefix_length", 0),
        options.integer(lengthsPrefix + "max_expansions", DEFAULT_EXPANSIONS),
        options.flag(othersPrefix + "transpositions", true),
        Rewrite.parse(options, othersPrefix + "rewrite"));
  }

  public Fuzzy withFuzziness(String other) {
    return new Fuzzy(other, prefixLength, maxExpansions, transpositions, rewrite);
  }

  FuzzyQuery query(Term term) {
    if (term.text().length() > LONGEST_TERM) {
      throw EngineException.illegalArgument(
          "a fuzzy term may have at most " + LONGEST_TERM + " characters");
    }
    var method = rewrite.method(FuzzyQuery.defaultRewriteMethod(maxExpansions));
    return new FuzzyQuery(
        term, edits(term.text()), prefixLength, maxExpansions, transpositions, method);
  }

  private int edits(String text) {
    Matcher lengths = BY_LENGTH.matcher(fuzziness);
    if (!lengths.matches()) {
      return (int) Math.min(MOST_EDITS, Double.parseDouble(fuzziness));
    }
    int length = text.codePointCount(0, text.length());
    int oneEdit = lengths.group(1) == null ? 3 : Integer.parseInt(lengths.group(1));
    int twoEdits = lengths.group(2) == null ? 6 : Integer.parseInt(lengths.group(2));
    return length < oneEdit ? 0 : length < twoEdits ? 1 : 2;
  }
}
