package dev.shardlab.aggregation;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Something that a collector works out once for each segment that it visits. */
public final class PerSegment<T> {
  private final IntFunction<T> compute;
  private @Nullable T current;
  private int segment = -1;

  public PerSegment(IntFunction<T> compute) {
    this.compute = compute;
  }

  public T get(int wanted) {
    if (wanted != segment) {
      current = compute.apply(wanted);
      segment = wanted;
    }
    return Objects.requireNonNull(current);
  }
}
