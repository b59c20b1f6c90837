package dev.shardlab.hits.highlight;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.json.Options;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.registry.Queries;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.lucene.search.highlight.DefaultEncoder;
import org.apache.lucene.search.highlight.Encoder;
import org.apache.lucene.search.highlight.SimpleHTMLEncoder;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code highlight.fields}.
 *
 * @param query null for the search's own
 * @param noMatchSize how much of the text's start to return if nothing in it matches
 * @param matchedFields other fields over the same text, whose matches are shown too
 * @param maxOffset where analysis stops, or null to refuse a text that is too long
 */
public record Highlight(
    String pattern,
    String type,
    @Nullable Query query,
    boolean requireFieldMatch,
    Markup markup,
    Fragments fragments,
    int noMatchSize,
    List<String> matchedFields,
    @Nullable Integer maxOffset,
    int phraseLimit) {
  private static final List<String> STYLED_TAGS =
      IntStream.rangeClosed(1, 10).mapToObj("<em class=\"hlt%d\">"::formatted).toList();
  private static final Highlight DEFAULTS =
      new Highlight(
          "",
          "unified",
          null,
          true,
          new Markup(List.of("<em>"), List.of("</em>"), false),
          new Fragments(5, 100, false, "span", -1, null, "", ".,!? \t\n", 20),
          0,
          List.of(),
          null,
          256);

  /** Only {@code fvh} uses the tags after the first. */
  public record Markup(List<String> preTags, List<String> postTags, boolean escapesHtml) {
    Encoder encoder() {
      return escapesHtml ? new SimpleHTMLEncoder() : new DefaultEncoder();
    }

    private Markup overridden(Options options) {
      if (options.has("pre_tags") && !options.has("post_tags")) {
        throw EngineException.parsing("pre_tags are set but post_tags are not set");
      }
      boolean styled = options.choice("tags_schema", TagsSchema.DEFAULT) == TagsSchema.STYLED;
      List<String> pre = options.strings("pre_tags");
      List<String> post = options.strings("post_tags");
      return new Markup(
          !pre.isEmpty() ? pre : styled ? STYLED_TAGS : preTags,
          post.isEmpty() ? postTags : post,
          options.string("encoder", escapesHtml ? "html" : "default").equals("html"));
    }
  }

  /**
   * How the text is cut.
   *
   * @param count the most to return, or 0 for whole values
   * @param margin how much text {@code fvh} shows before a match, or -1 for its default
   * @param scanner null for the highlighter's default
   */
  public record Fragments(
      int count,
      int size,
      boolean bestFirst,
      String fragmenter,
      int margin,
      @Nullable Scanner scanner,
      String languageTag,
      String boundaryChars,
      int maxScan) {
    Locale locale() {
      return Locale.forLanguageTag(languageTag);
    }

    private Fragments overridden(Options options) {
      int ownSize = options.integer("fragment_size", -1);
      return new Fragments(
          Math.max(0, options.integer("number_of_fragments", count)),
          ownSize == -1 ? size : ownSize,
          options.string("order", bestFirst ? "score" : "none").equalsIgnoreCase("score"),
          options.string("fragmenter", fragmenter),
          options.integer("fragment_offset", margin),
          options.has("boundary_scanner")
              ? options.choice("boundary_scanner", Scanner.CHARS)
              : scanner,
          options.string("boundary_scanner_locale", languageTag),
          options.string("boundary_chars", boundaryChars),
          options.integer("boundary_max_scan", maxScan));
    }
  }

  public enum Scanner {
    CHARS,
    WORD,
    SENTENCE
  }

  private enum TagsSchema {
    DEFAULT,
    STYLED
  }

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
    options.node("options"); // Only a plug-in's highlighter reads them.
    options.flag("highlight_filter", false); // The engines read it and do nothing.
    options.flag("force_source", false); // The text always comes from the source.
    JsonNode ownQuery = options.node("highlight_query");
    String limit =
        context.engine().has(HitsTraits.MAX_ANALYZER_OFFSET)
            ? "max_analyzer_offset"
            : "max_analyzed_offset";
    int offset = options.integer(limit, 1);
    if (offset == 0 || offset < -1) {
      throw options.invalid(limit, "a positive integer, or -1");
    }
    return new Highlight(
        field,
        options.string("type", type),
        ownQuery == null ? query : Queries.parse(options, ownQuery, context),
        options.flag("require_field_match", requireFieldMatch),
        markup.overridden(options),
        fragments.overridden(options),
        options.integer("no_match_size", noMatchSize),
        options.strings("matched_fields"),
        options.has(limit) ? Integer.valueOf(offset) : maxOffset,
        options.integer("phrase_limit", phraseLimit));
  }
}
