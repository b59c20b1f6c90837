package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.json.JsonScanner;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.Write;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * The last action line that was parsed. Most lines of a bulk differ from the one before in their id
 * at most, and such a line means the same without being parsed.
 */
final class RepeatedAction {
  private final JsonScanner json = new JsonScanner();
  private final Write example;
  private final BytesRef beforeId;

  /** Null if a line must be the same from end to end. */
  private final @Nullable BytesRef afterId;

  /** The id's string, with its quotes, lies between these offsets of the line; else they are -1. */
  RepeatedAction(Write example, BytesRef line, int idStart, int idEnd) {
    this.example = example;
    this.beforeId = idStart < 0 ? line : new BytesRef(line.bytes, line.offset, idStart);
    this.afterId =
        idStart < 0 ? null : new BytesRef(line.bytes, line.offset + idEnd, line.length - idEnd);
  }

  /** The line's write, which takes its source from {@code lines}; null for another kind of line. */
  @Nullable Write read(BytesRef line, NdjsonLines lines) {
    boolean hasSource = example.action() != Write.Action.DELETE;
    DocumentAddress address = address(line);
    if (address == null || (hasSource && !lines.hasNext())) {
      return null;
    }
    return new Write(
        example.action(),
        address,
        hasSource ? lines.next() : Write.NO_SOURCE,
        null,
        example.condition(),
        example.requireAlias(),
        example.pipeline());
  }

  private @Nullable DocumentAddress address(BytesRef line) {
    DocumentAddress known = example.address();
    if (afterId == null) {
      return line.bytesEquals(beforeId) ? known : null;
    }
    if (!StringHelper.startsWith(line, beforeId)) {
      return null;
    }
    json.start(line);
    json.move(beforeId.length);
    if (!json.takeString() || !json.rest().bytesEquals(afterId)) {
      return null;
    }
    BytesRef token = json.token();
    String id = new String(token.bytes, token.offset, token.length, UTF_8);
    return new DocumentAddress(known.index(), known.type(), id, known.routing());
  }
}
