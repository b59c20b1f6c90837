package dev.shardlab.operation;

import dev.shardlab.engine.EngineException;
import dev.shardlab.shard.WriteOutcome;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of each write, in the order of the request.
 *
 * @param ingestMillis null if no write had a pipeline
 */
public record BulkResponse(long tookMillis, @Nullable Long ingestMillis, List<WriteOutcome> items) {
  /** The place of the first write that was refused, or -1. */
  public int firstRefused() {
    return IntStream.range(0, items.size())
        .filter(place -> items.get(place) instanceof WriteOutcome.Refused)
        .findFirst()
        .orElse(-1);
  }

  /** Why the first refused write was refused, or null if none was. */
  public @Nullable EngineException firstFailure() {
    int place = firstRefused();
    return place >= 0 && items.get(place) instanceof WriteOutcome.Refused refused
        ? refused.failure().toException()
        : null;
  }
}
