package dev.shardlab.hits.termvectors;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code _termvectors} is to show.
 *
 * @param fields names and patterns, or none for the fields that map a {@code term_vector}
 * @param analyzers by field, in place of its own
 */
public record TermVectorsRequest(
    List<String> fields,
    boolean positions,
    boolean offsets,
    boolean payloads,
    boolean termStatistics,
    boolean fieldStatistics,
    Map<String, String> analyzers,
    @Nullable TermSelection filter) {
  /** The options that a URL can carry too. */
  public static final String PARAMETERS =
      "fields positions offsets payloads term_statistics field_statistics";

  /** {@code filter}: keeps the terms with the best tf-idf among those within some bounds. */
  public record TermSelection(
      int maxTerms,
      int minFrequency,
      int maxFrequency,
      int minDocs,
      int maxDocs,
      int minLength,
      int maxLength) {
    private static TermSelection parse(Options options) {
      int any = Integer.MAX_VALUE;
      int maxLength = options.integer("max_word_length", 0);
      return new TermSelection(
          Math.max(0, options.integer("max_num_terms", 25)),
          options.integer("min_term_freq", 0),
          options.integer("max_term_freq", any),
          Math.max(1, options.integer("min_doc_freq", 0)),
          options.integer("max_doc_freq", any),
          options.integer("min_word_length", 0),
          maxLength > 0 ? maxLength : any);
    }

    boolean takes(String term, int frequency, int docs) {
      return frequency >= minFrequency
          && frequency <= maxFrequency
          && docs >= minDocs
          && docs <= maxDocs
          && term.length() >= minLength
          && term.length() <= maxLength;
    }
  }

  public static TermVectorsRequest parse(Options options) {
    Map<String, String> analyzers =
        options.object(
            "per_field_analyzer",
            byField ->
                byField.unread().stream()
                    .collect(Collectors.toMap(name -> name, byField::requiredString)));
    return new TermVectorsRequest(
        options.strings("fields"),
        flag(options, "positions", true),
        flag(options, "offsets", true),
        flag(options, "payloads", true),
        flag(options, "term_statistics", false),
        flag(options, "field_statistics", true),
        analyzers == null ? Map.of() : analyzers,
        options.object("filter", TermSelection::parse));
  }

  private static boolean flag(Options options, String name, boolean fallback) {
    String text = options.string(name, String.valueOf(fallback));
    if (!text.equals("true") && !text.equals("false")) {
      throw EngineException.illegalArgument(
          "[" + name + "] must be true or false, not [" + text + "]");
    }
    return text.equals("true");
  }
}
