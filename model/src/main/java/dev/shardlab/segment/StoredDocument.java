package dev.shardlab.segment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document as a get returns it.
 *
 * @param source null if the index keeps none
 * @param ignored the fields whose values were malformed or too long, in order
 */
public record StoredDocument(
    String id,
    @Nullable String routing,
    long version,
    long seqNo,
    long primaryTerm,
    byte @Nullable [] source,
    List<String> ignored) {
  public int sourceLength() {
    return source == null ? 0 : source.length;
  }
}
