package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.routing.Routing;
import org.jspecify.annotations.Nullable;

/** An index's rules of routing, read from its settings once for all the documents of a bulk. */
public record DocumentRouter(IndexMetadata index, Routing rules, boolean requiresRouting) {
  public DocumentRouter(IndexMetadata index) {
    this(
        index,
        Routing.of(index.settings(), index.mapping().engine()),
        index.mapping().isRoutingRequired());
  }

  public int shardOf(String id, @Nullable String routing) {
    if (routing == null && requiresRouting) {
      throw EngineException.badRequest(
              "routing_missing_exception",
              "routing is required for [" + index.name() + "]/[" + id + "]")
          .with("index_uuid", "_na_")
          .with("index", index.name());
    }
    return rules.shard(id, routing);
  }
}
