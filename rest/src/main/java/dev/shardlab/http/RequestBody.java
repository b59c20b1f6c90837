package dev.shardlab.http;

import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.MemoryBreaker;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpEntity;

/** Reads the body of an HTTP request, as far as the limit and the heap allow. */
final class RequestBody {
  /** The engines' {@code http.max_content_length}. It also holds after decompression. */
  static final int MAX_BYTES = 100 << 20;

  /** Such a body needs no room from the breaker, since it may be what frees the heap. */
  private static final int SMALL_BYTES = 1 << 16;

  private RequestBody() {}

  /** Refuses a body that is announced as too long, before the client sends it. */
  static void checkLength(ClassicHttpRequest request) {
    if (request.getEntity() != null && request.getEntity().getContentLength() > MAX_BYTES) {
      throw tooLong();
    }
  }

  static byte[] read(ClassicHttpRequest request) throws IOException {
    HttpEntity entity = request.getEntity();
    if (entity == null || entity.getContentLength() == 0) {
      return new byte[0];
    }
    InputStream in = entity.getContent();
    byte[] body;
    Compression compression = Compression.in(Headers.first(request, "Content-Encoding"));
    if (compression != null) {
      body = readToEnd(compression.unpack(in));
    } else if (entity.getContentLength() < 0) {
      body = readToEnd(in);
    } else {
      body = allocate((int) entity.getContentLength());
      in.readNBytes(body, 0, body.length); // The stream throws if the body is cut short.
    }
    in.close(); // This skips whatever follows the compressed data, up to the next request.
    return body;
  }

  private static byte[] readToEnd(InputStream in) throws IOException {
    byte[] body = new byte[SMALL_BYTES / 8];
    int length = in.readNBytes(body, 0, body.length);
    while (length == body.length) {
      if (length > MAX_BYTES) {
        throw tooLong();
      }
      body = resized(body, Math.min(2 * length, MAX_BYTES + 1));
      length += in.readNBytes(body, length, body.length - length);
    }
    return resized(body, length);
  }

  private static byte[] resized(byte[] body, int length) {
    byte[] other = allocate(length);
    System.arraycopy(body, 0, other, 0, Math.min(length, body.length));
    return other;
  }

  /** The breaker is asked for as much again, which is about what is made of a body. */
  private static byte[] allocate(int bytes) {
    return bytes > SMALL_BYTES ? MemoryBreaker.HEAP.allocate(bytes, bytes) : new byte[bytes];
  }

  private static EngineException tooLong() {
    return new EngineException(
        413,
        "content_too_long_exception",
        "the request body is larger than " + MAX_BYTES + " bytes");
  }
}
