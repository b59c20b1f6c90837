package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.settings.Setting;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;

/** {@code _analyze}: the tokens that an analyzer makes of some texts, or each of its parts does. */
public final class AnalyzeRequest {
  private static final JsonNode KEYWORD_TOKENIZER = TextNode.valueOf("keyword");

  private final Analysis analysis;
  private final int maxTokens;
  private final List<String> texts;
  private final boolean explain;
  private final List<String> attributes;

  private AnalyzeRequest(Options options, Mapping mapping) {
    analysis = mapping.analysis();
    maxTokens = mapping.settings().integer(Setting.MAX_ANALYZED_TOKENS);
    texts = options.strings("text");
    explain = options.flag("explain", false);
    attributes = options.strings("attributes");
    if (texts.isEmpty()) {
      throw EngineException.validation("text is missing");
    }
  }

  /** Without an index, pass an empty mapping. */
  public static JsonNode answer(JsonNode body, Mapping mapping) {
    return Options.read(
        "analyze_request",
        Options.X_CONTENT,
        body,
        options -> new AnalyzeRequest(options, mapping).run(options, mapping));
  }

  private JsonNode run(Options options, Mapping mapping) {
    Field field = mapping.field(options.string("field", ""));
    String normalizer = options.string("normalizer");
    String name = options.string("analyzer");
    JsonNode tokenizer = options.node("tokenizer");
    List<JsonNode> filters = options.list("filter");
    List<JsonNode> charFilters = options.list("char_filter");
    if (name != null) {
      return ofAnalyzer(name, analysis.analyzer(name));
    } else if (tokenizer != null || !filters.isEmpty() || !charFilters.isEmpty()) {
      return ofParts(
          new Analysis.Parts(
              charFilters, Objects.requireNonNullElse(tokenizer, KEYWORD_TOKENIZER), filters),
          explain ? 0 : Analysis.DEFAULT_POSITION_GAP);
    } else if (normalizer != null) {
      return whole(normalizer, analysis.normalizer(normalizer), 0);
    } else if (field == null) {
      return ofAnalyzer(Analysis.DEFAULT, analysis.analyzer(Analysis.DEFAULT));
    } else if (!field.supports(Capability.ANALYSIS)) {
      throw EngineException.illegalArgument(
          "Can't process field [%s], Analysis requests are only supported on tokenized fields"
              .formatted(field.path()));
    }
    Analyzer analyzer = field.textSearch().indexAnalyzer();
    return field.supports(Capability.FULL_TEXT)
        ? ofAnalyzer(field.toJson().path("analyzer").asText(Analysis.DEFAULT), analyzer)
        : whole(field.toJson().path("normalizer").asText("keyword"), analyzer, 0);
  }

  private JsonNode ofAnalyzer(String name, Analyzer analyzer) {
    Analysis.Parts parts = explain ? analysis.partsOf(name) : null;
    int gap = analysis.positionGap(name);
    return parts == null ? whole(name, analyzer, gap) : ofParts(parts, gap);
  }

  private JsonNode whole(String name, Analyzer analyzer, int gap) {
    ObjectNode json = Json.object();
    ObjectNode owner =
        explain
            ? json.putObject("detail")
                .put("custom_analyzer", false)
                .putObject("analyzer")
                .put("name", name)
            : json;
    owner.set("tokens", tokens(analyzer, gap));
    return json;
  }

  /** The output of each part is that of an analyzer which ends with it. */
  private JsonNode ofParts(Analysis.Parts parts, int gap) {
    Analyzer analyzer = analysis.assemble(parts.charFilters(), parts.tokenizer(), parts.filters());
    if (!explain) {
      return Json.object().set("tokens", tokens(analyzer, gap));
    }
    ObjectNode detail = Json.object().put("custom_analyzer", true);
    ArrayNode charFilters = detail.putArray("charfilters");
    for (int count = 1; count <= parts.charFilters().size(); count++) {
      ArrayNode filtered =
          charFilters
              .addObject()
              .put("name", nameOf(parts.charFilters().get(count - 1)))
              .putArray("filtered_text");
      tokens(
              analysis.assemble(
                  parts.charFilters().subList(0, count), KEYWORD_TOKENIZER, List.of()),
              0)
          .forEach(token -> filtered.add(token.path("token")));
    }
    detail.set("tokenizer", stage(parts.tokenizer(), parts, 0, gap));
    ArrayNode filters = detail.putArray("tokenfilters");
    for (int count = 1; count <= parts.filters().size(); count++) {
      filters.add(stage(parts.filters().get(count - 1), parts, count, gap));
    }
    return Json.object().set("detail", detail);
  }

  private JsonNode stage(JsonNode part, Analysis.Parts parts, int filterCount, int gap) {
    Analyzer analyzer =
        analysis.assemble(
            parts.charFilters(), parts.tokenizer(), parts.filters().subList(0, filterCount));
    return Json.object().put("name", nameOf(part)).set("tokens", tokens(analyzer, gap));
  }

  private ArrayNode tokens(Analyzer analyzer, int gap) {
    return new AnalyzedTokens(
            maxTokens,
            name ->
                explain
                    && (attributes.isEmpty()
                        || attributes.stream().anyMatch(name::equalsIgnoreCase)))
        .of(analyzer, texts, gap);
  }

  private static String nameOf(JsonNode part) {
    return part.isObject() ? "__anonymous__" + part.path("type").asText() : part.asText();
  }
}
