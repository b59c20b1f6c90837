package dev.shardlab.settings;

import java.util.List;

/** Settings about disks, logs, recovery and placement: accepted, and unable to change an answer. */
final class Inert {
  /** Names after {@code index.}. One that ends in a dot stands for everything beneath it. */
  private static final List<String> DYNAMIC =
      List.of(
          "allocation.max_retries",
          "analyze.max_token_count",
          "compound_format",
          "flush_after_merge",
          "highlight.max_analyzed_offset",
          "indexing.slowlog.",
          "lifecycle.",
          "mapping.dimension_fields.limit",
          "max_refresh_listeners",
          "max_rescore_window",
          "merge.policy.",
          "merge.scheduler.",
          "merge_on_flush.",
          "opendistro.",
          "plugins.",
          "priority",
          "routing.allocation.",
          "routing.rebalance.enable",
          "search.idle.after",
          "search.slowlog.",
          "soft_deletes.retention.operations",
          "soft_deletes.retention_lease.period",
          "translog.",
          "unassigned.node_left.delayed_timeout",
          "warmer.enabled",
          "write.wait_for_active_shards");

  private static final List<String> FIXED =
      List.of(
          "codec",
          "codec.compression_level",
          "creation_date",
          "fielddata.cache",
          "format",
          "knn",
          "load_fixed_bitset_filters_eagerly",
          "replication.type",
          "shard.check_on_startup",
          "soft_deletes.enabled",
          "store.");

  private Inert() {}

  static boolean isDynamic(String name) {
    return lists(DYNAMIC, name);
  }

  static boolean isFixed(String name) {
    return lists(FIXED, name);
  }

  private static boolean lists(List<String> entries, String name) {
    return entries.stream()
        .anyMatch(entry -> entry.endsWith(".") ? name.startsWith(entry) : name.equals(entry));
  }
}
