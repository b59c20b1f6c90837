package dev.shardlab.aggregation.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One aggregation's answer. Its JSON nodes must not be changed once it is made. */
public sealed interface Result {
  /** The prefix that {@code typed_keys} gives its name, such as {@code sterms}. */
  String type();

  /** The same with the results inside each of its buckets replaced. */
  Result mapChildren(UnaryOperator<Results> change);

  /** The number at the rest of an order's path, after this aggregation's name. */
  double sortValue(List<String> path);

  static EngineException invalidOrder(String why) {
    return EngineException.illegalArgument("Invalid aggregation order path: " + why);
  }

  /**
   * An answer without buckets.
   *
   * @param body exactly what the response shows
   * @param values the numbers that paths can name, in the order shown, under {@link #VALUE} if
   *     there is just one; NaN or infinite where the body has null
   * @param partial what it was finished from, for pipelines that read sketches
   */
  record Metric(String type, ObjectNode body, Map<String, Double> values, @Nullable Object partial)
      implements Result {
    public static final String VALUE = "value";

    public Metric(String type, ObjectNode body, Map<String, Double> values) {
      this(type, body, values, null);
    }

    /** The value of that name. A percent may be spelt either way: 50 or 50.0. */
    public OptionalDouble value(String name) {
      Double value = values.get(name);
      value = value != null ? value : values.get(name + ".0");
      return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    @Override
    public Metric mapChildren(UnaryOperator<Results> change) {
      return this;
    }

    @Override
    public double sortValue(List<String> path) {
      String name = path.isEmpty() ? VALUE : String.join(".", path);
      return value(name)
          .orElseThrow(
              () ->
                  invalidOrder(
                      "[" + type + "] has no value [" + name + "], only " + values.keySet()));
    }
  }

  /**
   * One bucket, as {@code filter} and {@code nested} make.
   *
   * @param header the fields before {@code doc_count}, such as a {@code random_sampler}'s seed
   */
  record Single(String type, long docCount, Results children, Map<String, JsonNode> header)
      implements Result {
    public Single(String type, long docCount, Results children) {
      this(type, docCount, children, Map.of());
    }

    /** Whether the rest of an order's path names this bucket's own count. */
    public static boolean isDocCount(List<String> path) {
      return path.isEmpty() || path.equals(List.of("doc_count"));
    }

    @Override
    public Single mapChildren(UnaryOperator<Results> change) {
      return new Single(type, docCount, change.apply(children), header);
    }

    @Override
    public double sortValue(List<String> path) {
      return isDocCount(path) ? (double) docCount : children.sortValue(path);
    }
  }

  /**
   * A list of buckets.
   *
   * @param header the fields beside {@code buckets}, such as {@code sum_other_doc_count}
   * @param keyed whether the response shows an object by label instead of an array
   * @param cut what did not fit into {@code size}; only the truth keeps it
   */
  record Buckets(String type, ObjectNode header, List<Bucket> buckets, boolean keyed, Cut cut)
      implements Result {
    public Buckets(String type, ObjectNode header, List<Bucket> buckets, boolean keyed) {
      this(type, header, buckets, keyed, Cut.NOTHING);
    }

    public Buckets withBuckets(List<Bucket> others) {
      return new Buckets(type, header, others, keyed, cut);
    }

    @Override
    public Buckets mapChildren(UnaryOperator<Results> change) {
      return withBuckets(
          buckets.stream()
              .map(bucket -> bucket.withChildren(change.apply(bucket.children())))
              .toList());
    }

    @Override
    public double sortValue(List<String> path) {
      throw invalidOrder("[" + type + "] has many buckets, and so no one value");
    }
  }
}
