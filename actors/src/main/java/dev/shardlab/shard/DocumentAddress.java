package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.IndexMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Where a document is, as a request names it.
 *
 * @param type null where the request names none
 * @param id null for a document that is still to get one
 */
public record DocumentAddress(
    String index, @Nullable String type, @Nullable String id, @Nullable String routing) {
  /** The same document in the index that the name stands for, with an alias's routing. */
  public DocumentAddress in(IndexMetadata resolved, String knownId) {
    return new DocumentAddress(
        resolved.name(), type, knownId, resolved.routingThrough(index, routing));
  }

  public DocumentAddress inIndex(String other) {
    return new DocumentAddress(other, type, id, routing);
  }

  public String requiredId() {
    if (id == null) {
      throw EngineException.validation("id is missing");
    }
    return id;
  }

  /** Whether the type, if one is named, is the one type that the index has. */
  public boolean fitsTypeOf(IndexMetadata resolved) {
    return type == null || type.equals(IndexMetadata.DEFAULT_TYPE) || type.equals(resolved.type());
  }
}
