package dev.shardlab.hits;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;

/**
 * A {@code hits} object.
 *
 * @param total {@link #UNTRACKED} if the request did not ask for it
 * @param totalIsLowerBound whether counting stopped at {@code track_total_hits}
 * @param maxScore NaN where the response has null
 */
public record Hits(long total, boolean totalIsLowerBound, float maxScore, List<Hit> hits) {
  public static final long UNTRACKED = -1;

  /** The greater of two scores, of which NaN is the absence. */
  public static float maxScore(float left, float right) {
    return Float.isNaN(left) || right > left ? right : left;
  }

  public Hits with(List<Hit> fetched) {
    return new Hits(total, totalIsLowerBound, maxScore, fetched);
  }

  public ObjectNode toJson(boolean totalAsNumber) {
    ObjectNode json = Json.object();
    if (totalAsNumber) {
      json.put("total", total);
    } else if (total != UNTRACKED) {
      json.putObject("total").put("value", total).put("relation", totalIsLowerBound ? "gte" : "eq");
    }
    json.put("max_score", Float.isNaN(maxScore) ? null : maxScore);
    ArrayNode list = json.putArray("hits");
    hits.forEach(hit -> list.add(hit.json()));
    return json;
  }
}
