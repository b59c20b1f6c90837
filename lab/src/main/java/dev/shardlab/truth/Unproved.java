package dev.shardlab.truth;

import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in a truth for an aggregation whose true answer could not be found.
 *
 * @param reason a sentence, with what settling it would take where that is known
 * @param known the true counts of the reported buckets, if those were found
 * @param low with {@code high}, where the true value probably lies; NaN if that is not known
 */
public record Unproved(String reason, Result.@Nullable Buckets known, double low, double high) {
  /** Stands in the reason where a copy of the documents would settle it. */
  public static final String COPY = "--copy";

  /** Its numbers are still compared with what the scripts give when no shard cuts a bucket. */
  static final Unproved SCRIPTED =
      because(
          "A scripted_metric runs shard by shard, and only its author knows what it should give over all documents.");

  public static Unproved because(String reason) {
    return new Unproved(reason, null, Double.NaN, Double.NaN);
  }

  public static @Nullable Unproved in(@Nullable Result result) {
    return result instanceof Result.Metric metric && metric.partial() instanceof Unproved unproved
        ? unproved
        : null;
  }

  /** It has no value, so a pipeline that reads it fails. */
  public Result asResult() {
    return new Result.Metric("unproved", Json.object(), Map.of(), this);
  }
}
