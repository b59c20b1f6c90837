package dev.shardlab.hits.explain;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.stream.Stream;
import org.apache.lucene.search.Explanation;

/** Explains the scores of one shard's documents. */
public interface ScoreExplainer {
  Explanation explain(int segment, int doc);

  static ObjectNode toJson(Explanation explanation) {
    ObjectNode json = Json.object();
    if (explanation.getValue() instanceof Long || explanation.getValue() instanceof Integer) {
      json.put("value", explanation.getValue().longValue());
    } else {
      json.put("value", explanation.getValue().floatValue());
    }
    json.put("description", explanation.getDescription())
        .putArray("details")
        .addAll(Stream.of(explanation.getDetails()).map(ScoreExplainer::toJson).toList());
    return json;
  }
}
