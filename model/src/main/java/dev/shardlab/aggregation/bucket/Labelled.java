package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Collector;
import java.util.List;
import java.util.function.Function;

/**
 * Buckets with what a shard's mapping says about showing them.
 *
 * @param mapped whether the shard has the field; if one does, the others' labels are ignored
 */
public record Labelled<L>(KeyedBuckets buckets, L labels, boolean mapped) {
  /** Labels whatever {@code unlabelled} collects. */
  static <L> Collector<Labelled<L>> collector(
      Collector<KeyedBuckets> unlabelled, L labels, boolean mapped) {
    return new MappedCollector<>(unlabelled, buckets -> new Labelled<>(buckets, labels, mapped));
  }

  static <L> Labelled<L> merge(
      List<Labelled<L>> parts, Function<List<KeyedBuckets>, KeyedBuckets> merge) {
    Labelled<L> leader = parts.stream().filter(Labelled::mapped).findFirst().orElse(parts.get(0));
    return new Labelled<>(
        merge.apply(parts.stream().map(Labelled::buckets).toList()), leader.labels, leader.mapped);
  }
}
