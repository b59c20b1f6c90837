package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.memory.AllocationTracker;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;

/** The lines of an NDJSON body, as views of its bytes. */
final class NdjsonLines {
  private static final long EACH_BYTE = 0x0101010101010101L;

  /** Roughly how a small tree compares with its text. A large one is tracked while it is parsed. */
  private static final int TREE_BYTES_PER_BYTE = 16;

  private final AllocationTracker trees = new AllocationTracker();
  private final byte[] body;
  private int position;
  private int number;

  /** Refuses a body whose last line has no end, since it may have been cut short. */
  NdjsonLines(byte[] body, String api) {
    if (body[body.length - 1] != '\n') {
      throw EngineException.illegalArgument(
          "The " + api + " request must be terminated by a newline [\\n]");
    }
    this.body = body;
  }

  boolean hasNext() {
    return position < body.length;
  }

  BytesRef next() {
    int start = position;
    int end = endOfLine(start);
    position = end + 1;
    number++;
    return new BytesRef(
        body, start, (end > start && body[end - 1] == '\r' ? end - 1 : end) - start);
  }

  /** Tests eight bytes at once: after the XOR a newline is zero, and only a zero byte borrows. */
  private int endOfLine(int start) {
    int at = start;
    for (; at <= body.length - Long.BYTES; at += Long.BYTES) {
      long word = (long) BitUtil.VH_LE_LONG.get(body, at) ^ (EACH_BYTE * '\n');
      long newlines = (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
      if (newlines != 0) {
        return at + Long.numberOfTrailingZeros(newlines) / Byte.SIZE;
      }
    }
    while (body[at] != '\n') {
      at++;
    }
    return at;
  }

  /** The next line as a tree; a blank line is an empty object. */
  JsonNode nextJson() {
    BytesRef line = next();
    trees.add(
        Math.min((long) TREE_BYTES_PER_BYTE * line.length, AllocationTracker.BYTES_PER_CHECK));
    JsonNode tree = Json.parse(line.bytes, line.offset, line.length);
    return tree.isMissingNode() ? Json.object() : tree;
  }

  /** Of the line that was read last, from 1. */
  int number() {
    return number;
  }
}
