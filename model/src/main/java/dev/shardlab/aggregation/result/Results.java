package dev.shardlab.aggregation.result;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The named results at one level of an answer. */
public record Results(List<Entry> entries) {
  public static final Results NONE = new Results(List.of());

  public record Entry(String name, Result result, @Nullable JsonNode meta) {}

  public @Nullable Result get(String name) {
    for (Entry entry : entries) {
      if (entry.name().equals(name)) {
        return entry.result();
      }
    }
    return null;
  }

  public Results plus(String name, Result result) {
    return plus(new Entry(name, result, null));
  }

  public Results plus(Entry entry) {
    List<Entry> more = new ArrayList<>(entries);
    more.add(entry);
    return new Results(more);
  }

  public Results withMeta(String name, JsonNode meta) {
    return new Results(
        entries.stream()
            .map(entry -> entry.name().equals(name) ? new Entry(name, entry.result(), meta) : entry)
            .toList());
  }

  /** The number at an order's path, which begins with a name at this level. */
  public double sortValue(List<String> path) {
    Result result = get(path.get(0));
    if (result == null) {
      throw Result.invalidOrder("there is no aggregation [" + path.get(0) + "]");
    }
    return result.sortValue(path.subList(1, path.size()));
  }
}
