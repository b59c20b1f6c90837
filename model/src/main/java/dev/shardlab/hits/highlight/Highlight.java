package dev.shardlab.hits.highlight;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.registry.Queries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code highlight.fields}.
 *
 * @param query null for the search's own
 * @param fragments the most to return, or 0 for whole values
 * @param noMatchSize how much of the text's start to return if nothing in it matches
 */
public record Highlight(
    String pattern,
    @Nullable Query query,
    boolean requireFieldMatch,
    String preTag,
    String postTag,
    boolean escapesHtml,
    int fragments,
    int fragmentSize,
    int noMatchSize,
    boolean bestFirst) {

  private static final Highlight DEFAULTS =
      new Highlight("", null, true, "<em>", "</em>", false, 5, 100, 0, false);

  /** Each field takes the options that it does not give from the level above it. */
  public static List<Highlight> parse(JsonNode json, ParseContext context) {
    return Options.read(
        "highlight",
        Options.X_CONTENT,
        json,
        options -> {
          Highlight shared = DEFAULTS.overridden("", options, context);
          return options.list("fields").stream()
              .flatMap(JsonNode::propertyStream)
              .map(field -> shared.forField(field.getKey(), field.getValue(), context))
              .toList();
        });
  }

  private Highlight forField(String name, JsonNode json, ParseContext context) {
    return Options.read(
        "highlight", Options.X_CONTENT, json, own -> overridden(name, own, context));
  }

  private Highlight overridden(String field, Options options, ParseContext context) {
    options.unsupported(
        "matched_fields",
        "max_analyzed_offset",
        "max_analyzer_offset",
        "boundary_scanner_locale",
        "options");
    requireValue(options, "type", "unified");
    requireValue(options, "boundary_scanner", "sentence");
    options.flag("force_source", false); // The text always comes from the source.
    JsonNode ownQuery = options.node("highlight_query");
    String styled =
        options.string("tags_schema", "default").equals("styled") ? "<em class=\"hlt1\">" : preTag;
    if (options.has("pre_tags") && !options.has("post_tags")) {
      throw EngineException.parsing("pre_tags are set but post_tags are not set");
    }
    return new Highlight(
        field,
        ownQuery == null ? query : Queries.parse(ownQuery, context),
        options.flag("require_field_match", requireFieldMatch),
        options.strings("pre_tags").stream().findFirst().orElse(styled),
        options.strings("post_tags").stream().findFirst().orElse(postTag),
        options.string("encoder", escapesHtml ? "html" : "default").equals("html"),
        Math.max(0, options.integer("number_of_fragments", fragments)),
        options.integer("fragment_size", fragmentSize),
        options.integer("no_match_size", noMatchSize),
        options.string("order", bestFirst ? "score" : "none").equals("score"));
  }

  private static void requireValue(Options options, String name, String only) {
    String value = options.string(name, only);
    if (!value.equalsIgnoreCase(only)) {
      throw EngineException.unsupported("[" + name + ": " + value + "] in [highlight]");
    }
  }
}
