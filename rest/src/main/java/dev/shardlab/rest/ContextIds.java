package dev.shardlab.rest;

import dev.shardlab.engine.EngineException;
import java.nio.ByteBuffer;
import java.util.Base64;

/** The ids of scrolls and points in time, as clients see them. */
final class ContextIds {
  private ContextIds() {}

  static String encode(long id) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(ByteBuffer.allocate(Long.BYTES).putLong(id).array());
  }

  static long ofScroll(String text) {
    return decode(text, "Cannot parse scroll id");
  }

  static long ofPointInTime(String text) {
    return decode(text, "invalid id: [" + text + "]");
  }

  private static long decode(String text, String refusal) {
    if (!text.matches("[\\w-]{11}")) {
      throw EngineException.illegalArgument(refusal);
    }
    return ByteBuffer.wrap(Base64.getUrlDecoder().decode(text)).getLong();
  }
}
