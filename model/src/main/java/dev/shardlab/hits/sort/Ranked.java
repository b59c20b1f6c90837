package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document that is among the first of its shard.
 *
 * @param values one for each key of the sort
 * @param group the value that it was collapsed on; a JSON null if it has none
 */
public record Ranked(int segment, int doc, List<SortValue> values, @Nullable JsonNode group) {
  public Ranked inGroup(JsonNode value) {
    return new Ranked(segment, doc, values, value);
  }
}
