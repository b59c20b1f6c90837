package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code size} values before a bucket's own, moved {@code shift} places towards the end. */
public record Window(int size, int shift) {
  private static final long MAX_NUMBERS = 100_000_000;

  static Window parse(Options options) {
    options.required("window");
    return of(options, options.integer("shift", 0), 0);
  }

  static Window of(Options options, int shift, int defaultSize) {
    int size = options.integer("window", defaultSize);
    if (size <= 0) {
      throw options.error("[window] must be a positive, non-zero integer.");
    }
    return new Window(size, shift);
  }

  /**
   * Gives each bucket that has a value the result for its window. Buckets without one are skipped,
   * and are in no window.
   *
   * @param limit on the sizes of all windows together, since the work grows with their product
   */
  <V> Result.Buckets slide(
      String name,
      Result.Buckets parent,
      Function<Bucket, @Nullable V> reader,
      long limit,
      Function<List<V>, @Nullable Result> summary) {
    List<V> values = new ArrayList<>();
    int[] places = new int[parent.buckets().size()];
    for (int i = 0; i < places.length; i++) {
      V value = reader.apply(parent.buckets().get(i));
      places[i] = value == null ? -1 : values.size();
      if (value != null) {
        values.add(value);
      }
    }
    if ((long) values.size() * Math.min(size, values.size()) > limit) {
      throw EngineException.illegalArgument(
          "[%s] has %d windows of %d values, and Shardlab allows %d values in all"
              .formatted(name, values.size(), size, limit));
    }
    return PipelineResults.addToEach(
        name,
        parent,
        i -> places[i] < 0 ? null : summary.apply(before((long) places[i] + shift, values)));
  }

  /** {@link #slide} over the numbers that are not gaps. */
  Result.Buckets slideOverNumbers(
      String name,
      Result.Buckets parent,
      Input input,
      Function<List<Double>, @Nullable Result> summary) {
    return slide(name, parent, bucket -> unlessGap(input.read(bucket)), MAX_NUMBERS, summary);
  }

  private static @Nullable Double unlessGap(@Nullable Double value) {
    return value == null || value.isNaN() ? null : value;
  }

  private <V> List<V> before(long end, List<V> values) {
    return values.subList(clamp(end - size, values.size()), clamp(end, values.size()));
  }

  private static int clamp(long index, int length) {
    return (int) Math.max(0, Math.min(index, length));
  }
}
