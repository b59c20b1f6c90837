package dev.shardlab.aggregation;

import dev.shardlab.query.ShardContext;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The engines' fault below a {@code missing} of an unmapped field. The aggregations there are told
 * that they have no owner, so those that hash their keys put every owner's documents together.
 */
public record OwnerBlindCollector<P>(Collector<P> inner, RowBlock together)
    implements Collector<P> {
  private static final Pattern HASHING =
      Pattern.compile(".*terms|significant_text|(date_)?histogram|geo(hash|tile)_grid");

  private record Affected(Set<Aggregation<?>> steps) {}

  /** Marks the first such aggregation on each path below, for the rest of this search. */
  public static void affect(Aggregations children, ShardContext shard) {
    for (Aggregations.Named<Aggregation<?>> child : children.aggregations()) {
      if (HASHING.matcher(child.type()).matches()) {
        affected(shard).add(child.step());
      } else {
        affect(child.step().children(), shard);
      }
    }
  }

  static boolean affects(Aggregation<?> step, ShardContext shard) {
    return affected(shard).contains(step);
  }

  @Override
  public void collect(RowBlock block) {
    together.relabel(block, 0, 1);
    inner.collect(together);
  }

  @Override
  public List<P> partials(int[] buckets) {
    return Collections.nCopies(buckets.length, inner.partials(new int[] {0}).get(0));
  }

  private static Set<Aggregation<?>> affected(ShardContext shard) {
    return shard
        .queries()
        .shared(
            Affected.class,
            Affected.class,
            () -> new Affected(Collections.newSetFromMap(new IdentityHashMap<>())))
        .steps();
  }
}
