package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document that is among the top hits of its shard.
 *
 * @param values one for each key of the sort
 * @param group the value that it was collapsed on; a JSON null if it has none
 */
public record RankedDoc(int segment, int doc, List<SortValue> values, @Nullable JsonNode group) {
  /** For a sort by relevance. */
  public static RankedDoc scored(int segment, int doc, float score) {
    return new RankedDoc(segment, doc, List.of(SortValue.real(score, true)), null);
  }

  /** In a sort by relevance. */
  public float score() {
    return values.get(0).shown().floatValue();
  }

  public RankedDoc inGroup(JsonNode value) {
    return new RankedDoc(segment, doc, values, value);
  }
}
