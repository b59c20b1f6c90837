package dev.shardlab.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.aggregation.Partials;
import dev.shardlab.search.ShardResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Queries the shards of an exact search a few at a time, and reduces each wave's partials before it
 * asks for the next. So the coordinator holds a term once, and not once for each shard.
 */
final class ExactWaves {
  /** Enough to keep a few members busy. */
  private static final int FEWEST_SHARDS = 4;

  /** Each reduce reads all that came before, so their number bounds the extra time. */
  private static final int MOST_WAVES = 8;

  private final Function<Integer, CompletableFuture<Attempt<ShardResult>>> query;
  private final Function<List<Partials>, Partials> reduce;
  private final List<Attempt<ShardResult>> attempts = new ArrayList<>();

  ExactWaves(
      Function<Integer, CompletableFuture<Attempt<ShardResult>>> query,
      Function<List<Partials>, Partials> reduce) {
    this.query = query;
    this.reduce = reduce;
  }

  /**
   * An attempt for each place. The first result holds the partials of all but the last wave, and
   * the others of those waves have {@link Partials#NONE}.
   */
  CompletableFuture<List<Attempt<ShardResult>>> run(List<Integer> places) {
    int size = Math.max(FEWEST_SHARDS, (places.size() + MOST_WAVES - 1) / MOST_WAVES);
    int end = Math.min(places.size(), attempts.size() + size);
    return Futures.forEach(places.subList(attempts.size(), end), query)
        .thenAccept(attempts::addAll)
        .thenCompose(
            added -> {
              if (end == places.size()) {
                return completedFuture(attempts);
              }
              mergePartials();
              return run(places);
            });
  }

  private void mergePartials() {
    List<Partials> held = new ArrayList<>();
    int first = -1;
    for (int i = 0; i < attempts.size(); i++) {
      ShardResult result = attempts.get(i).value();
      if (result != null && result.hasPartials()) {
        first = held.isEmpty() ? i : first;
        held.add(requireNonNull(result.partials()));
        replacePartials(i, Partials.NONE);
      }
    }
    if (!held.isEmpty()) {
      replacePartials(first, reduce.apply(held));
    }
  }

  private void replacePartials(int index, Partials partials) {
    attempts.set(
        index,
        new Attempt<>(requireNonNull(attempts.get(index).value()).withPartials(partials), null));
  }
}
