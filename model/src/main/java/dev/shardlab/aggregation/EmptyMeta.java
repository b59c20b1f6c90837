package dev.shardlab.aggregation;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.json.Json;
import dev.shardlab.query.ShardContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The aggregations of one level that get an empty {@code meta}, each with those below it. */
public record EmptyMeta(Map<String, EmptyMeta> byName) {
  public static final EmptyMeta NONE = new EmptyMeta(Map.of());

  public static EmptyMeta of(Aggregations level, ShardContext shard) {
    if (level.aggregations().isEmpty()
        || !shard.engine().has(BucketTraits.EMPTY_META_AFTER_REWRITE)) {
      return NONE;
    }
    Map<String, EmptyMeta> rewritten = new HashMap<>();
    for (Aggregations.Named<Aggregation<?>> named : level.aggregations()) {
      EmptyMeta below = of(named.step().children(), shard);
      if (!below.byName.isEmpty()
          || named.step().queries().stream().anyMatch(query -> query.isRewritten(shard))) {
        rewritten.put(named.name(), below);
      }
    }
    return new EmptyMeta(Map.copyOf(rewritten));
  }

  public Results addTo(Results level) {
    return byName.isEmpty()
        ? level
        : new Results(level.entries().stream().map(this::addTo).toList());
  }

  private Results.Entry addTo(Results.Entry entry) {
    EmptyMeta below = byName.get(entry.name());
    return below == null
        ? entry
        : new Results.Entry(
            entry.name(),
            entry.result().mapChildren(below::addTo),
            Objects.requireNonNullElseGet(entry.meta(), Json::object));
  }
}
