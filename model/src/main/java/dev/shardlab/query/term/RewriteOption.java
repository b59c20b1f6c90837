package dev.shardlab.query.term;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.search.MultiTermQuery;

/** The {@code rewrite} option: how the terms that a pattern finds are cut and scored. */
public record RewriteOption(String name, int topTerms) {
  public static final RewriteOption DEFAULT = new RewriteOption("", 0);

  private static final Pattern NAMES =
      Pattern.compile(
          "constant_score(?:_blended|_boolean)?|scoring_boolean|(top_terms(?:_boost|_blended_freqs)?)_([1-9]\\d{0,8})");

  public static RewriteOption parse(Options options, String option) {
    String text = options.string(option);
    if (text == null) {
      return DEFAULT;
    }
    Matcher parts = NAMES.matcher(text);
    if (!parts.matches()) {
      throw EngineException.badRequest(
          "query_shard_exception", "Failed to parse rewrite_method [" + text + "]");
    }
    return parts.group(1) == null
        ? new RewriteOption(text, 0)
        : new RewriteOption(parts.group(1), Integer.parseInt(parts.group(2)));
  }

  boolean keepsTopTerms() {
    return topTerms > 0;
  }

  boolean usesSimilarity() {
    return name.equals("scoring_boolean") || (keepsTopTerms() && !name.equals("top_terms_boost"));
  }

  MultiTermQuery.RewriteMethod method(MultiTermQuery.RewriteMethod byDefault) {
    return switch (name) {
      case "" -> byDefault;
      case "scoring_boolean" -> MultiTermQuery.SCORING_BOOLEAN_REWRITE;
      case "top_terms" -> new MultiTermQuery.TopTermsScoringBooleanQueryRewrite(topTerms);
      case "top_terms_boost" -> new MultiTermQuery.TopTermsBoostOnlyBooleanQueryRewrite(topTerms);
      case "top_terms_blended_freqs" ->
          new MultiTermQuery.TopTermsBlendedFreqScoringRewrite(topTerms);
      default -> MultiTermQuery.CONSTANT_SCORE_BLENDED_REWRITE;
    };
  }
}
