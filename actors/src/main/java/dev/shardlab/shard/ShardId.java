package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexNames;
import dev.shardlab.network.Failure;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One shard of one index. The UUID tells an index from an earlier one of the same name. */
public record ShardId(String index, String indexUuid, int shard) {
  public static final String NOT_PRIMARY = "retry_on_primary_exception";

  public static final String UNAVAILABLE = "no_shard_available_action_exception";

  public static ShardId of(IndexMetadata index, int shard) {
    return new ShardId(index.name(), index.uuid(), shard);
  }

  public static List<ShardId> allOf(IndexMetadata index) {
    return IntStream.range(0, index.shardCount()).mapToObj(shard -> of(index, shard)).toList();
  }

  /** Null if the index has been deleted, even if another has its name now. */
  public @Nullable IndexMetadata indexIn(ClusterState state) {
    IndexMetadata named = state.indices().get(index);
    return named != null && named.uuid().equals(indexUuid) ? named : null;
  }

  /** For a request that arrives after its index was deleted. */
  public Failure gone() {
    return Failure.of(IndexNames.notFound(index));
  }

  /** No copy could be asked. */
  public Failure unavailable() {
    return failure(UNAVAILABLE, "no copy is active");
  }

  /** A call for the primary reached a copy that is not, or is no longer. It may be sent again. */
  public Failure notPrimary() {
    return failure(NOT_PRIMARY, "this copy is not the primary");
  }

  /** A 503 about this shard. */
  public Failure failure(String type, String reason) {
    return Failure.of(
        locate(new EngineException(503, type, "[" + index + "][" + shard + "] " + reason)));
  }

  /** The error with the fields that say where it happened. */
  public EngineException locate(EngineException error) {
    return error
        .with("index_uuid", indexUuid)
        .with("shard", String.valueOf(shard))
        .with("index", index);
  }
}
