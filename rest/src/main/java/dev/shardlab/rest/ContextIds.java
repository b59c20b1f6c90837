package dev.shardlab.rest;

import dev.shardlab.engine.EngineException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Pattern;

/** The ids of scrolls and points in time, as clients see them. */
final class ContextIds {
  /** Base 64 that starts with "queryAndFetch", "queryThenFetch" or "include_context_uuid". */
  private static final Pattern ENGINE_SCROLL_ID =
      Pattern.compile(
          "(DXF1ZXJ5QW5kRmV0Y2|DnF1ZXJ5VGhlbkZldGNo|FGluY2x1ZGVfY29udGV4dF91dWlk)[\\w=-]+");

  private static final long NO_CONTEXT = -1;

  private ContextIds() {}

  static String encode(long id) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(ByteBuffer.allocate(Long.BYTES).putLong(id).array());
  }

  /** An id that a real engine gave out is well formed, and names no scroll here. */
  static long ofScroll(String text) {
    return ENGINE_SCROLL_ID.matcher(text).matches()
        ? NO_CONTEXT
        : decode(text, "Cannot parse scroll id");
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
