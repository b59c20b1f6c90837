package dev.shardlab.operation;

import static java.util.Objects.requireNonNull;

import dev.shardlab.network.Failure;
import org.jspecify.annotations.Nullable;

/** A value or a failure, for requests that go on when a part of them fails. */
public record Attempt<T>(@Nullable T value, @Nullable Failure failure) {
  public T orThrow() {
    if (value == null) {
      throw requireNonNull(failure).toException();
    }
    return value;
  }
}
