package dev.shardlab.settings;

import java.util.stream.Stream;

/**
 * Settings about disks, logs, recovery and placement: accepted but ignored, since they change no
 * answer.
 */
final class IgnoredSettings {
  /** Names after {@code index.}. One that ends in a dot stands for everything beneath it. */
  private static final String DYNAMIC =
      """
      allocation.max_retries compound_format flush_after_merge
      indexing.slowlog. lifecycle. mapping.dimension_fields.limit
      max_refresh_listeners merge.policy. merge.scheduler. merge_on_flush.
      knn.algo_param.ef_search
      opendistro. plugins. priority routing.allocation. routing.rebalance.enable search.idle.after
      search.slowlog. soft_deletes.retention.operations soft_deletes.retention_lease.period
      translog. unassigned.node_left.delayed_timeout warmer.enabled write.wait_for_active_shards
      """;

  private static final String FIXED =
      """
      codec codec.compression_level creation_date fielddata.cache format knn.
      load_fixed_bitset_filters_eagerly replication.type shard.check_on_startup
      soft_deletes.enabled store.
      """;

  private IgnoredSettings() {}

  static boolean isDynamic(String name) {
    return lists(DYNAMIC, name);
  }

  static boolean isFixed(String name) {
    return lists(FIXED, name);
  }

  private static boolean lists(String entries, String name) {
    return Stream.of(entries.split("\\s"))
        .anyMatch(entry -> entry.endsWith(".") ? name.startsWith(entry) : name.equals(entry));
  }
}
