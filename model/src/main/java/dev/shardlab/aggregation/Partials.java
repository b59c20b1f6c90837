package dev.shardlab.aggregation;

import java.util.List;
import java.util.Set;

/**
 * One partial for each aggregation of an {@link Aggregations}, in its order.
 *
 * @param emptyMeta the names of those that the first shard rewrote, which get an empty {@code meta}
 */
public record Partials(List<Object> values, Set<String> emptyMeta) {
  public static final Partials NONE = new Partials(List.of(), Set.of());
}
