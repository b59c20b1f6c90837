package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.memory.AllocationTracker;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionLengthAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** {@code _analyze}: the tokens that an analyzer makes of some texts. */
public final class AnalyzeRequest {
  private static final int MAX_TOKENS = 10_000;

  private final ObjectNode answer = Json.object();
  private final ArrayNode tokens = answer.putArray("tokens");
  private final AllocationTracker meter = new AllocationTracker();
  private int position = -1;
  private int offset;

  private AnalyzeRequest() {}

  /** Without an index, pass an empty mapping. */
  public static JsonNode answer(JsonNode body, Mapping mapping) {
    return Options.read(
        "analyze_request",
        Options.X_CONTENT,
        body,
        options -> new AnalyzeRequest().run(options, mapping));
  }

  private JsonNode run(Options options, Mapping mapping) {
    if (options.flag("explain", false)) {
      throw EngineException.unsupported("[explain] in [_analyze]");
    }
    if (options.strings("text").isEmpty()) {
      throw EngineException.validation("text is missing");
    }
    Analyzer analyzer = analyzer(options, mapping);
    Field field = mapping.field(options.string("field", ""));
    boolean wholeTexts =
        options.has("normalizer") || (field != null && !field.supports(Capability.FULL_TEXT));
    int gap = wholeTexts ? 0 : Analysis.DEFAULT_POSITION_GAP;
    for (String text : options.strings("text")) {
      TokenStreams.walk(analyzer, text, this::add, end -> skipToNextText(end, gap));
    }
    return answer;
  }

  private static Analyzer analyzer(Options options, Mapping mapping) {
    Analysis analysis = mapping.analysis();
    String field = options.string("field");
    String normalizer = options.string("normalizer");
    String name = options.string("analyzer");
    JsonNode tokenizer = options.node("tokenizer");
    List<JsonNode> filters = options.list("filter");
    List<JsonNode> charFilters = options.list("char_filter");
    if (name != null) {
      return analysis.analyzer(name);
    } else if (tokenizer != null || !filters.isEmpty() || !charFilters.isEmpty()) {
      return analysis.assemble(
          charFilters, tokenizer == null ? TextNode.valueOf("keyword") : tokenizer, filters);
    } else if (normalizer != null) {
      return analysis.normalizer(normalizer);
    }
    Field mapped = field == null ? null : mapping.field(field);
    if (mapped != null && !mapped.supports(Capability.ANALYSIS)) {
      throw EngineException.illegalArgument(
          "Can't process field [%s], Analysis requests are only supported on tokenized fields"
              .formatted(field));
    }
    return mapped == null
        ? analysis.analyzer(Analysis.DEFAULT)
        : mapped.textSearch().indexAnalyzer();
  }

  private void add(TokenStream token) {
    if (tokens.size() == MAX_TOKENS) {
      throw EngineException.illegalArgument(
          "_analyze may produce at most [" + MAX_TOKENS + "] tokens");
    }
    meter.add(token.addAttribute(CharTermAttribute.class).length());
    position += token.addAttribute(PositionIncrementAttribute.class).getPositionIncrement();
    OffsetAttribute offsets = token.addAttribute(OffsetAttribute.class);
    ObjectNode json =
        tokens
            .addObject()
            .put("token", token.addAttribute(CharTermAttribute.class).toString())
            .put("start_offset", offset + offsets.startOffset())
            .put("end_offset", offset + offsets.endOffset())
            .put("type", token.addAttribute(TypeAttribute.class).type())
            .put("position", position);
    int length = token.addAttribute(PositionLengthAttribute.class).getPositionLength();
    if (length > 1) {
      json.put("positionLength", length);
    }
  }

  private void skipToNextText(TokenStream end, int gap) {
    offset += end.addAttribute(OffsetAttribute.class).endOffset() + 1;
    position += end.addAttribute(PositionIncrementAttribute.class).getPositionIncrement() + gap;
  }
}
