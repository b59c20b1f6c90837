package dev.shardlab.metadata;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Wildcards;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.time.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings of the whole cluster, flat. A transient one hides a persistent one. */
public record ClusterSettings(Map<String, String> persistent, Map<String, String> temporary) {
  static final ClusterSettings DEFAULTS = new ClusterSettings(Map.of(), Map.of());

  private static final String MAX_BUCKETS = "search.max_buckets";
  private static final String MAX_SHARDS = "cluster.max_shards_per_node";
  private static final String AUTO_CREATE = "action.auto_create_index";
  private static final String REQUIRES_NAME = "action.destructive_requires_name";
  private static final String PARTIAL_RESULTS = "search.default_allow_partial_results";

  private static final String ADAPTIVE = "cluster.routing.use_adaptive_replica_selection";
  private static final String MAX_KEEP_ALIVE = "search.max_keep_alive";
  private static final String MAX_PIT_KEEP_ALIVE = "point_in_time.max_keep_alive";
  private static final String MAX_OPEN_PITS = "search.max_open_pit_context";

  /** It is for a search without {@code scroll}, whose snapshots are released at once here. */
  private static final String DEFAULT_KEEP_ALIVE = "search.default_keep_alive";

  /** Settings about disks, logs and moving shards, which cannot change an answer here. */
  private static final List<String> WITHOUT_EFFECT =
      List.of(
          "cluster.routing.",
          "cluster.info.",
          "cluster.metadata.",
          "indices.recovery.",
          "logger.",
          "script.max_compilations_rate",
          // Only span queries are searched in parts of a segment.
          "search.concurrent_segment_search.partition_");

  /** How the engines' settings start. Any other name is a mistake, and not a missing feature. */
  private static final Pattern GROUPS =
      Pattern.compile(
          "(action|admission_control|cluster|discovery|gateway|health|http|indices|ingest|knn|logger|monitor|network|node|opendistro|opensearch|plugins|point_in_time|remote_store|script|search|search_backpressure|segrep|shard_indexing_pressure|slm|snapshot|task_\\w+|telemetry|thread_pool|transport|wlm|xpack)\\.");

  public ClusterSettings {
    persistent.forEach((key, value) -> check("persistent", key, value));
    temporary.forEach((key, value) -> check("transient", key, value));
  }

  /** The settings that Shardlab acts on and that are not set, each with its default. */
  public Map<String, String> defaults(Engine engine) {
    Map<String, String> defaults =
        new TreeMap<>(
            Map.of(
                MAX_BUCKETS,
                String.valueOf(DEFAULTS.maxBuckets()),
                MAX_SHARDS,
                String.valueOf(DEFAULTS.maxShardsPerNode()),
                AUTO_CREATE,
                "true",
                REQUIRES_NAME,
                String.valueOf(DEFAULTS.deleteRequiresName(engine)),
                PARTIAL_RESULTS,
                String.valueOf(DEFAULTS.allowsPartialResults()),
                ADAPTIVE,
                String.valueOf(DEFAULTS.selectsReplicasAdaptively()),
                MAX_KEEP_ALIVE,
                "24h"));
    defaults.keySet().removeIf(key -> persistent.containsKey(key) || temporary.containsKey(key));
    return defaults;
  }

  public int maxBuckets() {
    return Integer.parseInt(get(MAX_BUCKETS, "65535"));
  }

  public SliceSettings slices() {
    return SliceSettings.of(name -> temporary.getOrDefault(name, persistent.get(name)));
  }

  public boolean allowsPartialResults() {
    return Boolean.parseBoolean(get(PARTIAL_RESULTS, "true"));
  }

  public boolean selectsReplicasAdaptively() {
    return Boolean.parseBoolean(get(ADAPTIVE, "true"));
  }

  public void checkKeepAlive(Duration keepAlive) {
    checkKeepAlive(keepAlive, MAX_KEEP_ALIVE);
  }

  public void checkPointInTimeKeepAlive(Duration keepAlive, Engine engine) {
    checkKeepAlive(
        keepAlive,
        engine.has(PointInTimeTraits.OPENSEARCH_API) ? MAX_PIT_KEEP_ALIVE : MAX_KEEP_ALIVE);
  }

  /**
   * The shards that points in time may hold on one node. Elasticsearch itself has no such limit.
   */
  public int maxOpenPointInTimeContexts(Engine engine) {
    return Integer.parseInt(
        get(MAX_OPEN_PITS, engine.has(PointInTimeTraits.OPENSEARCH_API) ? "300" : "10000"));
  }

  private void checkKeepAlive(Duration keepAlive, String setting) {
    String limit = get(setting, "1d");
    if (keepAlive.compareTo(Durations.parse(limit, setting)) > 0) {
      throw EngineException.illegalArgument(
          "Keep alive for request (%s) is too large. It must be less than (%s). This limit can be set by changing the [%s] cluster level setting."
              .formatted(Durations.print(keepAlive), limit, setting));
    }
  }

  int maxShardsPerNode() {
    return Integer.parseInt(get(MAX_SHARDS, "1000"));
  }

  boolean deleteRequiresName(Engine engine) {
    return Boolean.parseBoolean(
        get(REQUIRES_NAME, String.valueOf(engine.has(RestTraits.DELETE_REQUIRES_NAME))));
  }

  /**
   * The setting is a flag, or patterns with a plus or a minus, of which the first match decides.
   */
  boolean allowsAutomaticIndex(String name) {
    String rule = get(AUTO_CREATE, "true");
    if (rule.equals("true") || rule.equals("false")) {
      return Boolean.parseBoolean(rule);
    }
    return Stream.of(rule.split(","))
        .map(String::trim)
        .filter(pattern -> Wildcards.matches(pattern.replaceFirst("^[+-]", ""), name))
        .findFirst()
        .filter(pattern -> !pattern.startsWith("-"))
        .isPresent();
  }

  private String get(String key, String fallback) {
    return temporary.getOrDefault(key, persistent.getOrDefault(key, fallback));
  }

  private static void check(String kind, String key, String value) {
    boolean valid =
        switch (key) {
          case MAX_BUCKETS, MAX_SHARDS, MAX_OPEN_PITS, SliceSettings.MAX_SLICES ->
              value.matches("\\d{1,10}") && Long.parseLong(value) <= Integer.MAX_VALUE;
          case REQUIRES_NAME,
              ADAPTIVE,
              PARTIAL_RESULTS,
              SliceSettings.ENABLED,
              SliceSettings.PARALLEL_COLLECTION ->
              value.equals("true") || value.equals("false");
          case MAX_KEEP_ALIVE, MAX_PIT_KEEP_ALIVE, DEFAULT_KEEP_ALIVE ->
              !Durations.parse(value, key).isNegative();
          case SliceSettings.MODE -> value.matches("all|auto|none");
          case AUTO_CREATE -> true;
          default -> {
            if (!GROUPS.matcher(key).lookingAt()) {
              throw EngineException.illegalArgument(
                  kind + " setting [" + key + "], not recognized");
            }
            if (WITHOUT_EFFECT.stream().noneMatch(key::startsWith)) {
              throw EngineException.unsupported("the cluster setting [" + key + "]");
            }
            yield true;
          }
        };
    if (!valid) {
      throw EngineException.illegalArgument(
          "Failed to parse value [" + value + "] for setting [" + key + "]");
    }
  }
}
