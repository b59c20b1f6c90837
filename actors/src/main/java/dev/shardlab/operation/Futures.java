package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.network.Failure;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Scatter and gather. */
final class Futures {
  private Futures() {}

  /**
   * Starts a call for each input, and gives the results in the same order, or the first failure.
   */
  static <T, R> CompletableFuture<List<R>> forEach(
      Collection<T> inputs, Function<T, CompletableFuture<R>> call) {
    List<CompletableFuture<R>> calls = inputs.stream().map(call).toList();
    return CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> calls.stream().map(CompletableFuture::join).toList());
  }

  /** Catches what the call throws at once, as well as what it fails with later. */
  static <T> CompletableFuture<Attempt<T>> attempt(Supplier<CompletableFuture<T>> call) {
    return completedFuture(call)
        .thenCompose(Supplier::get)
        .handle((value, error) -> new Attempt<>(value, error == null ? null : Failure.of(error)));
  }
}
