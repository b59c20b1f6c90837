package dev.shardlab.workload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.truth.Differences;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a client's partial searches were from the truth. An answer's error is the largest
 * relative error of its total and its aggregations.
 *
 * @param unchecked those with neither an exact total nor an aggregation to compare
 * @param wrongBuckets those that lack a bucket, or have one that does not belong
 */
public record PartialAnswerErrors(
    int answers,
    int unchecked,
    int wrong,
    int wrongBuckets,
    double medianError,
    Differences.@Nullable Worst worst) {
  static PartialAnswerErrors of(List<Differences> verdicts) {
    return new PartialAnswerErrors(
        verdicts.size(),
        (int)
            verdicts.stream().filter(verdict -> verdict.values() == 0 && verdict.isRight()).count(),
        (int) verdicts.stream().filter(verdict -> !verdict.isRight()).count(),
        (int) verdicts.stream().filter(verdict -> !verdict.hasRightKeys()).count(),
        RequestCounts.percentile(
            verdicts.stream().mapToDouble(Differences::worstError).sorted().toArray(), 50),
        verdicts.stream()
            .max(Comparator.comparingDouble(Differences::worstError))
            .map(Differences::worst)
            .orElse(null));
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("answers", answers)
            .put("unchecked", unchecked)
            .put("wrong", wrong)
            .put("wrong_buckets", wrongBuckets);
    putFinite(json, "median_error", medianError);
    if (worst != null) {
      ObjectNode example = json.putObject("worst");
      worst.path().forEach(example.putArray("path")::add);
      example.put("name", worst.value().name());
      putFinite(example, "reported", worst.value().reported());
      putFinite(example, "true", worst.value().truth());
      putFinite(example, "error", Math.abs(worst.value().relativeError()));
    }
    return json;
  }

  private static void putFinite(ObjectNode json, String name, double value) {
    json.put(name, Double.isFinite(value) ? Double.valueOf(value) : null);
  }
}
