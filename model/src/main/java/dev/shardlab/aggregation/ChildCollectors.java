package dev.shardlab.aggregation;

import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The collectors below one bucket aggregation. A deferred child sees nothing until the top buckets
 * are chosen. Then the recorded rows of those buckets are replayed to it, as in the engines' {@code
 * breadth_first} mode.
 */
final class ChildCollectors {
  private final Aggregations children;
  private final ShardContext shard;

  /** Null for a deferred child, until the top buckets are chosen. */
  private final @Nullable Collector<?>[] byChild;

  private final List<Collector<?>> eager = new ArrayList<>();
  private final List<Collector<?>> deferred = new ArrayList<>();

  /** What is to be replayed, in its original order. */
  private final List<Replay> recorded = new ArrayList<>();

  /**
   * Once a segment is deferred, all that follows is too, since a sum's digits depend on the order.
   */
  private boolean defersAll;

  private interface Replay {
    void play(TopBuckets top);
  }

  ChildCollectors(
      Aggregations children,
      ShardContext shard,
      int buckets,
      Predicate<Aggregations.Named<Aggregation<?>>> isEager) {
    this.children = children;
    this.shard = shard;
    this.byChild = new Collector<?>[children.aggregations().size()];
    for (int i = 0; i < byChild.length; i++) {
      if (isEager.test(children.aggregations().get(i))) {
        eager.add(start(i, buckets));
      }
    }
  }

  boolean isEmpty() {
    return byChild.length == 0;
  }

  int count() {
    return byChild.length;
  }

  void collect(RowBlock block) {
    if (defersAll) {
      RowBlock copy = block.copy();
      recorded.add(top -> playToAll(copy, top));
    } else {
      deliver(block, eager);
      if (defersAny()) {
        RowBlock copy = block.copy();
        recorded.add(top -> playToDeferred(copy, top));
      }
    }
    countReplayed(block.count());
  }

  /** Defers a segment for every child. Effort is counted as if it were scanned. */
  void defer(DeferredSegment postings) {
    defersAll = true;
    countReplayed(postings.rows());
    recorded.add(
        top -> {
          long played = postings.play(top.buckets, top.limit, block -> playToAll(block, top));
          eager.forEach(child -> shard.effort().add(child.rowUnit(), postings.rows() - played));
        });
  }

  IntToDoubleFunction sortValues(List<String> path) {
    Collector<?> child = byChild[children.indexForOrder(path.get(0))];
    if (child == null) {
      throw new IllegalStateException("an order reads the deferred child " + path);
    }
    return child.sortValues(path.subList(1, path.size()));
  }

  /**
   * The partials of these distinct buckets, which lie below {@code limit}.
   *
   * @param numbered their positions in the order of the engine's numbers, or null if that is their
   *     own order
   */
  List<Partials> partials(int[] buckets, int limit, int @Nullable [] numbered) {
    int[] renumbered = new int[defersAny() ? buckets.length : 0];
    Arrays.setAll(renumbered, position -> position);
    int[][] asked = new int[byChild.length][];
    for (int i = 0; i < byChild.length; i++) {
      asked[i] = byChild[i] == null ? renumbered : buckets;
      if (byChild[i] == null) {
        deferred.add(start(i, Math.max(1, buckets.length)));
      }
    }
    if (!recorded.isEmpty()) {
      TopBuckets top = new TopBuckets(buckets, limit, defersAny());
      recorded.forEach(replay -> replay.play(top));
      recorded.clear();
    }
    Object[][] values = new Object[buckets.length][byChild.length];
    for (int i = 0; i < byChild.length; i++) {
      List<?> partials = Objects.requireNonNull(byChild[i]).partials(asked[i]);

      for (int bucket = 0; bucket < buckets.length; bucket++) {
        values[bucket][i] = partials.get(bucket);
      }
    }
    Set<String> emptyMeta = children.withEmptyMeta(shard);
    List<Partials> byBucket = new ArrayList<>(buckets.length);
    for (Object[] ofBucket : values) {
      byBucket.add(new Partials(List.of(ofBucket), emptyMeta));
    }
    return numbered == null ? byBucket : children.misnumber(byBucket, numbered);
  }

  private void playToAll(RowBlock block, TopBuckets top) {
    deliver(block, eager);
    if (defersAny()) {
      playToDeferred(block, top);
    }
  }

  private void playToDeferred(RowBlock block, TopBuckets top) {
    shard.budget().check();
    RowBlock kept = top.renumber(block);
    if (kept.count() > 0) {
      deliver(kept, deferred);
    }
  }

  private void deliver(RowBlock block, List<Collector<?>> collectors) {
    for (int i = 0; i < collectors.size(); i++) {
      shard.budget().check();
      shard.effort().add(collectors.get(i).rowUnit(), block.count());
      collectors.get(i).collect(block);
    }
  }

  private void countReplayed(long rows) {
    if (defersAny()) {
      shard.effort().add(Effort.Unit.REPLAYED, rows);
    }
  }

  private boolean defersAny() {
    return eager.size() < byChild.length;
  }

  private Collector<?> start(int child, int buckets) {
    Collector<?> collector = children.collector(child, shard, buckets);
    byChild[child] = collector;
    return collector;
  }

  /** The buckets that were kept. Deferred children number them by their position here. */
  private static final class TopBuckets {
    final int[] buckets;
    final int limit;
    private final int[] positions;
    private final RowBlock kept = new RowBlock();

    TopBuckets(int[] buckets, int limit, boolean renumbers) {
      this.buckets = buckets;
      this.limit = limit;
      this.positions = new int[renumbers ? limit : 0];
      Arrays.fill(positions, BucketCollector.NONE);
      for (int i = 0; renumbers && i < buckets.length; i++) {
        positions[buckets[i]] = i;
      }
    }

    RowBlock renumber(RowBlock rows) {
      kept.renumber(rows, positions, Math.max(1, buckets.length));
      return kept;
    }
  }
}
