package dev.shardlab.aggregation;

import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The collectors below one bucket aggregation. A child that is not eager sees nothing until the
 * buckets are cut; then the recorded rows of the survivors are played to it.
 */
final class ChildCollectors {
  private final Aggregations children;
  private final ShardContext shard;

  /** Null for a late child, until the cut. */
  private final @Nullable Collector<?>[] byChild;

  private final List<Collector<?>> eager = new ArrayList<>();
  private final List<Collector<?>> late = new ArrayList<>();

  /** What is to be played after the cut, in the order in which it came. */
  private final List<Turn> recorded = new ArrayList<>();

  /** Once a segment is put off, all that follows waits too: a sum's digits depend on the order. */
  private boolean eagerWait;

  private interface Turn {
    void play(Survivors survivors);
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

  void collect(Block block) {
    if (eagerWait) {
      Block copy = block.copy();
      recorded.add(survivors -> playToAll(copy, survivors));
    } else {
      deliver(block, eager);
      if (defersAny()) {
        Block copy = block.copy();
        recorded.add(survivors -> playToLate(copy, survivors));
      }
    }
    countReplayed(block.count());
  }

  /** Puts a segment off until the cut, for every child. Effort is counted as if it were scanned. */
  void postpone(Postings postings) {
    eagerWait = true;
    countReplayed(postings.rows());
    recorded.add(
        survivors -> {
          long played =
              postings.play(
                  survivors.buckets, survivors.limit, block -> playToAll(block, survivors));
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

  /** The partials of these distinct buckets, which lie below {@code limit}. */
  List<Partials> partials(int[] buckets, int limit) {
    int[] renumbered = new int[defersAny() ? buckets.length : 0];
    Arrays.setAll(renumbered, position -> position);
    int[][] asked = new int[byChild.length][];
    for (int i = 0; i < byChild.length; i++) {
      asked[i] = byChild[i] == null ? renumbered : buckets;
      if (byChild[i] == null) {
        late.add(start(i, Math.max(1, buckets.length)));
      }
    }
    if (!recorded.isEmpty()) {
      Survivors survivors = new Survivors(buckets, limit, defersAny());
      recorded.forEach(turn -> turn.play(survivors));
      recorded.clear();
    }
    Object[][] values = new Object[buckets.length][byChild.length];
    for (int i = 0; i < byChild.length; i++) {
      List<?> partials = Objects.requireNonNull(byChild[i]).partials(asked[i]);
      for (int bucket = 0; bucket < buckets.length; bucket++) {
        values[bucket][i] = partials.get(bucket);
      }
    }
    List<Partials> byBucket = new ArrayList<>(buckets.length);
    for (Object[] ofBucket : values) {
      byBucket.add(new Partials(List.of(ofBucket)));
    }
    return byBucket;
  }

  private void playToAll(Block block, Survivors survivors) {
    deliver(block, eager);
    if (defersAny()) {
      playToLate(block, survivors);
    }
  }

  private void playToLate(Block block, Survivors survivors) {
    shard.checkDeadline();
    Block kept = survivors.renumber(block);
    if (kept.count() > 0) {
      deliver(kept, late);
    }
  }

  private void deliver(Block block, List<Collector<?>> collectors) {
    for (int i = 0; i < collectors.size(); i++) {
      shard.checkDeadline();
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
    shard.checkDeadline();
    Collector<?> collector = children.aggregations().get(child).step().collector(shard, buckets);
    byChild[child] = collector;
    return collector;
  }

  /** The buckets that were kept. Late children know each by its position among them. */
  private static final class Survivors {
    final int[] buckets;
    final int limit;
    private final int[] positions;
    private final Block kept = new Block();

    Survivors(int[] buckets, int limit, boolean renumbers) {
      this.buckets = buckets;
      this.limit = limit;
      this.positions = new int[renumbers ? limit : 0];
      Arrays.fill(positions, BucketCollector.NONE);
      for (int i = 0; renumbers && i < buckets.length; i++) {
        positions[buckets[i]] = i;
      }
    }

    Block renumber(Block rows) {
      kept.renumber(rows, positions, Math.max(1, buckets.length));
      return kept;
    }
  }
}
