package dev.shardlab.aggregation.metric;

import com.carrotsearch.hppc.ObjectArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An object for each bucket, made when the bucket first gets a value. */
final class PerBucket<T> {
  private final Supplier<T> factory;
  private final ObjectArrayList<@Nullable T> states = new ObjectArrayList<>();

  PerBucket(Supplier<T> factory) {
    this.factory = factory;
  }

  T getOrCreate(int bucket) {
    if (bucket >= states.size()) {
      states.resize(bucket + 1);
    }
    T state = states.get(bucket);
    if (state == null) {
      state = factory.get();
      states.set(bucket, state);
    }
    return state;
  }
}
