package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.query.ParseContext;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import java.util.Map;

/**
 * Parses as much of a search as Shardlab supports. The rest is the cluster's business: it is left
 * out here, or stands as an aggregation that reads nothing.
 */
record LenientParser(Engine engine) {
  SearchRequest parse(JsonNode search) {
    ObjectNode kept = Json.object().put("size", 0);
    if (search.has("query") && parses(Json.object().set("query", search.path("query")))) {
      kept.set("query", search.path("query"));
    }
    kept.set("aggs", Outline.aggregationsOf(search).deepCopy());
    if (!parses(kept)) {
      replaceUnsupported(kept);
    }
    JsonNode body = parses(kept) ? kept : Question.without(kept, Outline::isPipeline);
    return strictly(parses(body) ? body : kept.without("aggs"));
  }

  private void replaceUnsupported(JsonNode parent) {
    Outline.aggregationsOf(parent)
        .forEach(
            definition -> {
              Outline outline = Outline.of("", definition);
              replaceUnsupported(definition);
              if (outline.isPipeline()
                  || outline.kind().equals("reverse_nested")
                  || !(definition instanceof ObjectNode own)) {
                return;
              }
              outline
                  .sources()
                  .filter(source -> source.has("script"))
                  .forEach(source -> ((ObjectNode) source).put("script", "0"));
              ObjectNode alone = Json.object();
              alone
                  .putObject("aggs")
                  .set(
                      "alone",
                      outline.definition(
                          child -> !child.isPipeline() && !child.kind().equals("reverse_nested")));
              if (!parses(alone)) {
                own.remove(outline.kind());
                own.putObject("filter").putObject("match_all");
              }
            });
  }

  private boolean parses(JsonNode body) {
    try {
      return strictly(body).size() >= 0;
    } catch (EngineException e) {
      return false;
    }
  }

  private SearchRequest strictly(JsonNode body) {
    return SearchRequest.parse(body, Map.of(), new ParseContext(engine, StoredScripts.NONE));
  }
}
