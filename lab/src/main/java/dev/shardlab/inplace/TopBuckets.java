package dev.shardlab.inplace;

import dev.shardlab.aggregation.result.Bucket;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The head of a list's true order, with exact counts.
 *
 * @param isComplete whether no bucket follows
 * @param mayTieFurther whether one that follows may be level with the last
 * @param total the sum of the counts of all the terms that it was chosen from
 */
record TopBuckets(List<Bucket> buckets, boolean isComplete, boolean mayTieFurther, long total) {
  /** One ranking from those of several partitions. It ends where the first of them may go on. */
  static TopBuckets merge(List<TopBuckets> parts, TrueOrder order) {
    List<Bucket> all = parts.stream().flatMap(part -> part.buckets.stream()).toList();
    long total = parts.stream().mapToLong(TopBuckets::total).sum();
    if (!order.list().canClusterSort()) {
      return new TopBuckets(all, true, false, total);
    }
    List<Bucket> sorted = order.sort(all);
    Set<Object> ends =
        parts.stream()
            .filter(part -> !part.isComplete)
            .map(part -> part.buckets.get(part.buckets.size() - 1).key())
            .collect(Collectors.toSet());
    int length =
        IntStream.range(0, sorted.size())
                .filter(i -> ends.contains(sorted.get(i).key()))
                .findFirst()
                .orElse(sorted.size() - 1)
            + 1;
    return new TopBuckets(sorted.subList(0, length), ends.isEmpty(), !ends.isEmpty(), total);
  }

  TopBuckets limit(long most) {
    return buckets.size() <= most
        ? this
        : new TopBuckets(List.copyOf(buckets.subList(0, (int) most)), false, true, total);
  }
}
