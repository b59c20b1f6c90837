package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreTask;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads one document from the shard that its id or routing points to.
 *
 * @param version the version that the document must have, or null for any
 */
public record Get(
    DocumentAddress address, boolean realtime, boolean refresh, @Nullable Long version)
    implements Operation<Get.Result> {
  public record Result(IndexMetadata index, @Nullable StoredDocument document) {}

  @Override
  public CompletableFuture<Result> run(Session session) {
    IndexMetadata index = session.state().singleIndex(address.index());
    index.checkReadable();
    String id = address.requiredId();
    ShardId shard =
        ShardId.of(
            index, index.shardOf(id, index.routingThrough(address.index(), address.routing())));
    if (!address.fitsTypeOf(index)) {
      return completedFuture(new Result(index, null));
    }
    return session
        .execute(shard, new StoreTask.Get(id, realtime, refresh))
        .thenApply(
            lookup -> {
              StoredDocument document = lookup.document();
              if (document != null && version != null && document.version() != version) {
                throw shard.locate(
                    new EngineException(
                        409,
                        "version_conflict_engine_exception",
                        "["
                            + id
                            + "]: version conflict, current version ["
                            + document.version()
                            + "] is different than the one provided ["
                            + version
                            + "]"));
              }
              return new Result(index, document);
            });
  }
}
