package dev.shardlab.audit;

import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds one number in a bucket of a compared answer. */
public final class ValuePaths {
  private ValuePaths() {}

  /**
   * @param count the bucket's own, which an empty path gives
   * @param path names of aggregations inside the bucket
   * @param key among a metric's values, if it has several. 99 finds {@code 99.0}.
   */
  public static @Nullable Value find(
      Value count, List<Comparison> inside, List<String> path, String key) {
    if (path.isEmpty()) {
      return count;
    }
    for (Comparison comparison : inside) {
      if (!comparison.outline().name().equals(path.get(0))) {
        continue;
      }
      if (comparison instanceof Comparison.Single single) {
        return find(single.count(), single.children(), path.subList(1, path.size()), key);
      }
      if (comparison instanceof Comparison.Metric metric) {
        return metric.values().stream()
            .filter(
                value ->
                    metric.values().size() == 1
                        || value.name().equals(key)
                        || value.name().equals(key + ".0"))
            .findFirst()
            .orElse(null);
      }
    }
    return null;
  }
}
