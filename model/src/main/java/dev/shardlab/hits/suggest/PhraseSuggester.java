package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.query.ParseContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code phrase}: the likeliest spellings of the whole text.
 *
 * @param gramSize 0 to take it from the analyzer's shingles
 * @param generators empty for one with the defaults, on the suggestion's field
 * @param tags before and after the corrected words, or empty for no highlighting
 */
public record PhraseSuggester(
    int gramSize,
    float realWordLikelihood,
    float confidence,
    float maxErrors,
    String separator,
    boolean forceUnigrams,
    int tokenLimit,
    Smoothing smoothing,
    List<CandidateGenerator> generators,
    List<String> tags,
    @Nullable Collate collate)
    implements Suggester {
  private static final int MAX_TOKEN_LIMIT = 1000;
  private static final String SCORE = "score";
  private static final String COLLATE_MATCH = "collate_match";

  static PhraseSuggester parse(Options options, ParseContext context) {
    float likelihood = (float) options.number("real_word_error_likelihood", 0.95);
    float confidence = (float) options.number("confidence", 1);
    float maxErrors = (float) options.number("max_errors", 0.5);
    if (!(likelihood > 0 && maxErrors > 0 && confidence >= 0)) {
      throw EngineException.illegalArgument(
          "[real_word_error_likelihood] and [max_errors] must be positive, and [confidence] must not be negative");
    }
    List<String> tags =
        options.object(
            "highlight",
            own ->
                Stream.of(own.string("pre_tag"), own.string("post_tag"))
                    .filter(Objects::nonNull)
                    .toList());
    if (tags != null && tags.size() == 1) {
      throw EngineException.illegalArgument(
          "Pre and post tag must both be null or both not be null.");
    }
    return new PhraseSuggester(
        options.has("gram_size")
            ? Suggestion.count(options, "gram_size", 1, 1, Integer.MAX_VALUE)
            : 0,
        likelihood,
        confidence,
        maxErrors,
        options.string("separator", " "),
        options.flag("force_unigrams", true),
        Suggestion.count(options, "token_limit", 10, 1, MAX_TOKEN_LIMIT),
        Objects.requireNonNullElse(
            options.object("smoothing", Smoothing::parse), Smoothing.DEFAULT),
        options.list("direct_generator").stream().map(CandidateGenerator::parse).toList(),
        tags == null ? List.of() : tags,
        options.object("collate", own -> Collate.parse(own, context)));
  }

  @Override
  public String type() {
    return "phrase";
  }

  @Override
  public List<SuggestEntry> suggest(Task task) throws IOException {
    PhraseCorrector corrector = new PhraseCorrector(this, task);
    List<SuggestOption> options = new ArrayList<>();
    for (PhraseCorrector.Correction correction : corrector.best()) {
      String text = correction.join("", "");
      boolean matches = collate == null || collate.matches(text, task.context);
      boolean showsMatch = collate != null && collate.prune();
      if (matches || showsMatch) {
        ObjectNode details =
            Json.object()
                .put(
                    "highlighted",
                    tags.isEmpty() ? null : correction.join(tags.get(0), tags.get(1)))
                .put(SCORE, (float) correction.score())
                .put(COLLATE_MATCH, showsMatch ? Boolean.valueOf(matches) : null);
        options.add(new SuggestOption(text, (float) correction.score(), details.removeNulls()));
      }
    }
    String text = task.asked.text();
    return List.of(new SuggestEntry(text, 0, text.length(), corrector.cutoff(), options));
  }

  @Override
  public Stream<SuggestOption> merge(List<SuggestOption> options) {
    return SuggestOption.mergeEqual(options, PhraseSuggester::merge)
        .sorted(SuggestOption.BY_SCORE.thenComparing(SuggestOption.BY_TEXT));
  }

  private static SuggestOption merge(SuggestOption one, SuggestOption other) {
    float score = Math.max(one.score(), other.score());
    ObjectNode details = one.details().deepCopy().put(SCORE, score);
    return new SuggestOption(
        one.text(),
        score,
        other.details().path(COLLATE_MATCH).asBoolean()
            ? details.put(COLLATE_MATCH, true)
            : details);
  }
}
