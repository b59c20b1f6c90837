package dev.shardlab.operation;

import dev.shardlab.shard.WriteOutcome;
import java.util.List;

/** What a reindex, or an update or delete by query, has done. */
public record ByQueryResponse(
    long tookMillis,
    long total,
    long created,
    long updated,
    long deleted,
    long noops,
    long batches,
    long versionConflicts,
    long throttledMillis,
    long throttledUntilMillis,
    List<WriteOutcome.Refused> failures) {}
