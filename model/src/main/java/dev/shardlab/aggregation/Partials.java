package dev.shardlab.aggregation;

import java.util.List;

/** One partial for each aggregation of an {@link Aggregations}, in its order. */
public record Partials(List<Object> values) {
  public static final Partials NONE = new Partials(List.of());
}
