package dev.shardlab.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.WriteCondition;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One change to one document.
 *
 * @param source of an index or a create. It may be a slice of a bulk body, still unparsed
 * @param update of an update
 * @param requireAlias whether the address must name an alias
 * @param pipeline the ingest pipeline that the request names, in place of the index's default
 */
public record Write(
    Action action,
    DocumentAddress address,
    BytesRef source,
    @Nullable Update update,
    WriteCondition condition,
    boolean requireAlias,
    @Nullable String pipeline) {
  public static final BytesRef NO_SOURCE = new BytesRef();

  private static final int MAX_ID_BYTES = 512;
  private static final int MAX_BYTES_PER_CHAR = 3;

  public enum Action {
    INDEX,
    CREATE,
    UPDATE,
    DELETE
  }

  public Write {
    String id =
        action == Action.UPDATE || action == Action.DELETE ? address.requiredId() : address.id();
    if (id != null && isTooLong(id)) {
      throw EngineException.validation(
          "id ["
              + id
              + "] is too long, must be no longer than "
              + MAX_ID_BYTES
              + " bytes but was: "
              + id.getBytes(UTF_8).length);
    }
  }

  public static boolean isTooLong(String id) {
    return id.length() * MAX_BYTES_PER_CHAR > MAX_ID_BYTES
        && id.getBytes(UTF_8).length > MAX_ID_BYTES;
  }

  /** Adds or replaces a document. Without an id, it gets a seeded random one. */
  public static Write index(
      String index, @Nullable String id, @Nullable String routing, byte[] source) {
    return index(new DocumentAddress(index, null, id, routing), source, WriteCondition.NONE);
  }

  public static Write index(DocumentAddress address, byte[] source, WriteCondition condition) {
    return new Write(Action.INDEX, address, new BytesRef(source), null, condition, false, null);
  }

  public static Write delete(DocumentAddress address, WriteCondition condition) {
    return new Write(Action.DELETE, address, NO_SOURCE, null, condition, false, null);
  }

  /**
   * No other document has that id, so a create that is sent again must not conflict with itself.
   */
  public Write withGeneratedId(DocumentAddress resolved) {
    return new Write(Action.INDEX, resolved, source, update, condition, requireAlias, pipeline);
  }

  public Write at(DocumentAddress resolved) {
    return new Write(action, resolved, source, update, condition, requireAlias, pipeline);
  }

  public Write through(@Nullable String otherPipeline) {
    return new Write(action, address, source, update, condition, requireAlias, otherPipeline);
  }
}
