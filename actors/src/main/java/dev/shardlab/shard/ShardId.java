package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexNames;
import dev.shardlab.network.Failure;
import java.util.List;
import java.util.stream.IntStream;

/** One shard of one index. The UUID tells an index from an earlier one of the same name. */
public record ShardId(String index, String indexUuid, int shard) {
  public static ShardId of(IndexMetadata index, int shard) {
    return new ShardId(index.name(), index.uuid(), shard);
  }

  public static List<ShardId> allOf(IndexMetadata index) {
    return IntStream.range(0, index.shardCount()).mapToObj(shard -> of(index, shard)).toList();
  }

  /** For a request that arrives after its index was deleted. */
  public Failure gone() {
    return Failure.of(IndexNames.notFound(index));
  }

  /** The error with the fields that say where it happened. */
  public EngineException locate(EngineException error) {
    return error
        .with("index_uuid", indexUuid)
        .with("shard", String.valueOf(shard))
        .with("index", index);
  }
}
