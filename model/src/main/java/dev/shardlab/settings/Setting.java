package dev.shardlab.settings;

import dev.shardlab.engine.EngineException;
import dev.shardlab.time.Durations;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * An index setting that Shardlab acts on. Those that it merely accepts are in {@link
 * IgnoredSettings}.
 */
public enum Setting {
  SHARDS("number_of_shards", "1", false, between(1, 1024)),
  REPLICAS("number_of_replicas", "1", true, atLeast(0)),
  AUTO_EXPAND_REPLICAS("auto_expand_replicas", "false", true, matching("false|\\d+-(\\d+|all)")),
  ROUTING_SHARDS("number_of_routing_shards", "0", false, atLeast(1)),
  ROUTING_PARTITION_SIZE("routing_partition_size", "1", false, atLeast(1)),
  HIDDEN("hidden", "false", true, flag()),
  REFRESH_INTERVAL("refresh_interval", "1s", true, Durations::parse),
  GC_DELETES("gc_deletes", "60s", true, Durations::parse),
  DEFAULT_PIPELINE("default_pipeline", "_none", true, Setting::anything),
  FINAL_PIPELINE("final_pipeline", "_none", true, Setting::anything),
  REQUEST_CACHE("requests.cache.enable", "true", true, flag()),
  QUERY_CACHE("queries.cache.enabled", "true", false, flag()),
  DEFAULT_FIELD("query.default_field", "*", true, Setting::anything),
  LENIENT_QUERY_STRINGS("query_string.lenient", "false", false, flag()),
  ALLOW_UNMAPPED_FIELDS("query.parse.allow_unmapped_fields", "true", false, flag()),
  EXCLUDE_SOURCE_VECTORS("mapping.exclude_source_vectors", "true", false, flag()),
  KNN("knn", "false", false, flag()),
  PERCOLATES_UNMAPPED_FIELDS("percolator.map_unmapped_fields_as_text", "false", false, flag()),
  MAX_RESULT_WINDOW("max_result_window", "10000", true, atLeast(1)),
  MAX_RESCORE_WINDOW("max_rescore_window", "10000", true, atLeast(1)),
  MAX_ANALYZED_OFFSET("highlight.max_analyzed_offset", "1000000", true, atLeast(1)),
  MAX_INNER_RESULT_WINDOW("max_inner_result_window", "100", true, atLeast(1)),
  TOP_METRICS_MAX_SIZE("top_metrics_max_size", "10", true, atLeast(1)),
  MAX_DOCVALUE_FIELDS("max_docvalue_fields_search", "100", true, atLeast(0)),
  MAX_SCRIPT_FIELDS("max_script_fields", "32", true, atLeast(0)),
  MAX_TERMS_COUNT("max_terms_count", "65536", true, atLeast(1)),
  MAX_REGEX_LENGTH("max_regex_length", "1000", true, atLeast(1)),
  MAX_SLICES_PER_SCROLL("max_slices_per_scroll", "1024", true, atLeast(1)),
  MAX_ADJACENCY_FILTERS("max_adjacency_matrix_filters", "100", true, atLeast(2)),
  MAX_ANALYZED_TOKENS("analyze.max_token_count", "10000", true, atLeast(1)),
  MAX_NGRAM_DIFF("max_ngram_diff", "1", true, atLeast(0)),
  MAX_SHINGLE_DIFF("max_shingle_diff", "3", true, atLeast(0)),
  TOTAL_FIELDS_LIMIT("mapping.total_fields.limit", "1000", true, atLeast(0)),
  DEPTH_LIMIT("mapping.depth.limit", "20", true, atLeast(1)),
  NESTED_FIELDS_LIMIT("mapping.nested_fields.limit", "50", true, atLeast(0)),
  NESTED_OBJECTS_LIMIT("mapping.nested_objects.limit", "10000", true, atLeast(0)),
  FIELD_NAME_LENGTH_LIMIT("mapping.field_name_length.limit", "2147483647", true, atLeast(1)),
  COERCE("mapping.coerce", "true", false, flag()),
  IGNORE_MALFORMED("mapping.ignore_malformed", "false", false, flag()),
  SORT_FIELD("sort.field", "", false, Setting::anything),
  SORT_ORDER("sort.order", "", false, matching("asc|desc")),
  SORT_MODE("sort.mode", "", false, matching("min|max")),
  SORT_MISSING("sort.missing", "", false, matching("_first|_last")),
  SEGMENTS_PER_TIER(
      "merge.policy.segments_per_tier", "10", true, matching("([2-9]|[1-9]\\d{1,8})(\\.\\d+)?")),
  BLOCK_READ_ONLY("blocks.read_only", "false", true, flag()),
  BLOCK_READ_ONLY_ALLOW_DELETE("blocks.read_only_allow_delete", "false", true, flag()),
  BLOCK_READ("blocks.read", "false", true, flag()),
  BLOCK_WRITE("blocks.write", "false", true, flag()),
  BLOCK_METADATA("blocks.metadata", "false", true, flag()),
  CONCURRENT_SEARCH("search.concurrent_segment_search.enabled", "false", true, flag()),
  CONCURRENT_SEARCH_MODE(
      "search.concurrent_segment_search.mode", "auto", true, matching("all|auto|none")),
  MAX_SLICE_COUNT("search.concurrent.max_slice_count", "0", true, atLeast(0)),

  /** Shardlab's own: only the fields that match one of these patterns can be searched. */
  LOADED_FIELDS("shardlab.loaded_fields", "*", false, Setting::anything),

  /** Shardlab's own: false drops {@code _source} whatever the mapping says. */
  LOADS_SOURCE("shardlab.loads_source", "true", false, flag());

  private final String key;
  private final String fallback;
  private final boolean dynamic;

  @SuppressWarnings("ImmutableEnumChecker") // Every check is a stateless lambda.
  private final BiConsumer<String, String> check;

  Setting(String name, String fallback, boolean dynamic, BiConsumer<String, String> check) {
    this.key = Settings.PREFIX + name;
    this.fallback = fallback;
    this.dynamic = dynamic;
    this.check = check;
  }

  /** The full name, such as {@code index.number_of_shards}. */
  public String key() {
    return key;
  }

  public String fallback() {
    return fallback;
  }

  boolean isList() {
    return fallback.isEmpty() || fallback.equals("*");
  }

  boolean isDynamic() {
    return dynamic;
  }

  void check(List<String> values) {
    values.forEach(value -> check.accept(value, key));
  }

  private static void anything(String value, String key) {}

  private static BiConsumer<String, String> flag() {
    return matching("true|false");
  }

  private static BiConsumer<String, String> atLeast(int min) {
    return between(min, Integer.MAX_VALUE);
  }

  private static BiConsumer<String, String> between(int min, int max) {
    return (value, key) -> {
      if (!value.matches("[-+]?\\d{1,18}")) {
        throw invalid(value, key, "a whole number");
      } else if (Long.parseLong(value) < min) {
        throw invalid(value, key, ">= " + min);
      } else if (Long.parseLong(value) > max) {
        throw invalid(value, key, "<= " + max);
      }
    };
  }

  private static BiConsumer<String, String> matching(String pattern) {
    return (value, key) -> {
      if (!value.matches(pattern)) {
        throw invalid(value, key, "[" + pattern + "]");
      }
    };
  }

  private static EngineException invalid(String value, String key, String expected) {
    return EngineException.illegalArgument(
        "Failed to parse value [" + value + "] for setting [" + key + "] must be " + expected);
  }
}
