package dev.shardlab.cache;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.query.MissReason;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the engines' statistics do not say about a cache.
 *
 * @param bestHits the hits of a policy that knows the future, with the same memory
 * @param misses every miss, also those for which the engines do not look into the cache
 */
public record Lookups(long hits, long bestHits, Map<MissReason, Long> misses) {
  public static final Lookups NONE = new Lookups(0, 0, Map.of());

  public Lookups {
    Map<MissReason, Long> occurring = new TreeMap<>(misses);
    occurring.values().removeIf(count -> count == 0);
    misses = Collections.unmodifiableMap(occurring);
  }

  public long total() {
    return hits + misses.values().stream().mapToLong(Long::longValue).sum();
  }

  public double hitRate() {
    return (double) hits / Math.max(1, total());
  }

  /**
   * Among entries of unequal size the cache's own policy can be the better one, and then counts.
   */
  public double bestHitRate() {
    return (double) Math.max(hits, bestHits) / Math.max(1, total());
  }

  public Lookups plus(Lookups other) {
    return combine(other, 1);
  }

  /** What has been added since an earlier reading. */
  public Lookups since(Lookups earlier) {
    return combine(earlier, -1);
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("lookups", total()).put("hits", hits);
    json.put("hit_rate", hitRate()).put("best_hit_rate", bestHitRate());
    ObjectNode reasons = json.putObject("misses");
    misses.forEach((reason, count) -> reasons.put(reason.toString(), count));
    return json;
  }

  private Lookups combine(Lookups other, int sign) {
    Map<MissReason, Long> both = new TreeMap<>(misses);
    other.misses.forEach((reason, count) -> both.merge(reason, sign * count, Long::sum));
    return new Lookups(hits + sign * other.hits, bestHits + sign * other.bestHits, both);
  }
}
