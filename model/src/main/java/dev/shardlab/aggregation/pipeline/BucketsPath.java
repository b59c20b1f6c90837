package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.metric.Spread;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Json;
import dev.shardlab.sketch.Quantiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way from a bucket to a number, such as {@code sales['hat']>prices.avg}.
 *
 * @param names the aggregations that it passes through
 * @param steps those names, with any bucket key or value name after each
 */
public record BucketsPath(String text, List<String> names, List<String> steps, Engine engine) {
  static final String OPTION = "buckets_path";
  private static final String COUNT = "_count";
  private static final String KEY = "_key";
  private static final String BUCKET_COUNT = "_bucket_count";
  private static final Map<String, String> CLASS_NAMES =
      Map.of("lterms", "LongTerms", "dterms", "DoubleTerms", "sterms", "StringTerms");

  static BucketsPath of(String text, Engine engine) {
    List<String> elements =
        Stream.of(text.replace("'].", "']>").split(">", -1))
            .map(String::trim)
            .filter(element -> !element.isEmpty())
            .toList();
    if (elements.isEmpty() || elements.size() > Json.MAX_DEPTH) {
      throw notFound(text, text);
    }
    List<String> names = new ArrayList<>();
    List<String> steps = new ArrayList<>();
    for (String element : elements) {
      boolean bracketed = element.endsWith("]");
      int split =
          bracketed
              ? element.lastIndexOf('[')
              : names.size() == elements.size() - 1 ? element.lastIndexOf('.') : -1;
      String name = split < 0 ? element : element.substring(0, split);
      names.add(name);
      steps.add(name);
      if (split >= 0) {
        steps.add(element.substring(split + 1, element.length() - (bracketed ? 1 : 0)));
      }
    }
    return new BucketsPath(text, List.copyOf(names), List.copyOf(steps), engine);
  }

  /** Refuses a path through an aggregation that the request does not have. */
  void validate(Aggregations start) {
    Aggregations level = start;
    for (String name : names) {
      if (name.equals(COUNT) || name.equals(KEY) || name.equals(BUCKET_COUNT)) {
        return;
      }
      Aggregations.Named<?> found = level.find(name);
      if (found == null) {
        throw notFound(name, text);
      }
      level =
          found.step() instanceof Aggregation<?> aggregation
              ? aggregation.children()
              : Aggregations.NONE;
    }
  }

  /** The rest of the path, after so many steps. */
  BucketsPath after(int taken) {
    return new BucketsPath(text, names, steps.subList(taken, steps.size()), engine);
  }

  /** The number in this bucket: NaN in a gap, and null if the path leads nowhere here. */
  @Nullable Double read(Bucket bucket, GapPolicy gaps) {
    Object found = find(bucket);
    if (found instanceof Result.Metric metric && metric.values().containsKey(Result.Metric.VALUE)) {
      found = metric.values().get(Result.Metric.VALUE);
    }
    if (found == null) {
      return null;
    } else if (found instanceof Number number) {
      return gaps.apply(
          number.doubleValue(), bucket.docCount() == 0 && !steps.equals(List.of(COUNT)));
    }
    throw notANumber(found);
  }

  /** The metric at the end of the path, which must be of that kind and have kept its sketch. */
  Result.@Nullable Metric sketched(Bucket bucket, String kind) {
    Object found = find(bucket);
    if (found != null
        && !(found instanceof Result.Metric metric
            && metric.partial() != null
            && metric.type().endsWith(kind))) {
      throw EngineException.illegalArgument(
          "buckets_path must reference a " + kind + " aggregation, which [" + text + "] does not");
    }
    return (Result.Metric) found;
  }

  private @Nullable Object find(Bucket bucket) {
    Object at = bucket;
    for (int i = 0; i < steps.size() && at != null; i++) {
      at = step(at, steps.get(i));
    }
    return at;
  }

  private @Nullable Object step(Object from, String step) {
    if (from instanceof Bucket bucket) {
      return step.equals(COUNT)
          ? (Object) bucket.docCount()
          : step.equals(KEY) ? bucket.key() : bucket.children().get(step);
    } else if (from instanceof Result.Single single) {
      return step.equals(COUNT)
          ? (Object) single.docCount()
          : Objects.requireNonNullElseGet(single.children().get(step), () -> absent(step));
    } else if (from instanceof Result.Buckets list) {
      return step.equals(BUCKET_COUNT) ? (Object) list.buckets().size() : labelled(list, step);
    } else if (from instanceof Result.Metric metric) {
      return metric.value(step).orElseGet(() -> otherPercentile(metric, step));
    }
    throw noValue(step);
  }

  /** A pipeline may have left no result in this bucket; any other name is a mistake. */
  private Object absent(String step) {
    if (!names.contains(step)) {
      throw noValue(step);
    }
    return Double.NaN;
  }

  private @Nullable Bucket labelled(Result.Buckets list, String step) {
    if (step.length() < 2 || !step.startsWith("'") || !step.endsWith("'")) {
      throw notANumber(list.buckets());
    }
    String label = step.substring(1, step.length() - 1);
    return list.buckets().stream()
        .filter(bucket -> bucket.label().equals(label))
        .findFirst()
        .orElse(null);
  }

  /** A percentile can be read from the sketch even if it was not asked for. */
  private double otherPercentile(Result.Metric metric, String step) {
    if (!(metric.partial() instanceof Spread spread)
        || !metric.type().contains("percentile")
        || !step.matches("100(\\.0*)?|\\d{1,2}(\\.\\d*)?")) {
      throw noValue(step);
    }
    Quantiles values = spread.distribution();
    double key = Double.parseDouble(step);
    if (values.count() == 0) {
      return Double.NaN;
    }
    return metric.type().endsWith("ranks")
        ? values.readOut().rank(key)
        : values.readOut().percentile(key);
  }

  private EngineException noValue(String step) {
    return EngineException.illegalArgument(
        "there is no value [" + step + "] for the buckets_path [" + text + "]");
  }

  private EngineException notANumber(Object found) {
    String name = steps.isEmpty() ? text : steps.get(0);
    String kind =
        found instanceof Result result
            ? CLASS_NAMES.getOrDefault(result.type(), result.type())
            : found instanceof List ? "Object[]" : found.getClass().getSimpleName();
    String detail =
        found instanceof Result.Metric
            ? "but [" + name + "] contains multiple values. Please specify which to use."
            : "got: [" + kind + "] at aggregation [" + name + "]";
    return EngineException.badRequest(
        engine.has(ScriptTraits.BAD_PATH_IS_ILLEGAL_ARGUMENT)
            ? "illegal_argument_exception"
            : "aggregation_execution_exception",
        "buckets_path must reference either a number value or a single value numeric metric aggregation, "
            + detail);
  }

  private static EngineException notFound(String name, String text) {
    return EngineException.validation(
        "No aggregation [" + name + "] found for path [" + text + "]");
  }
}
