package dev.shardlab.rest;

import com.sun.net.httpserver.Headers;
import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps web pages out. Loopback alone does not, since the user's browser can reach it. */
final class BrowserGuard {
  /** A page can point its own name at 127.0.0.1, but the browser then sends that name. */
  private static final Pattern LOOPBACK =
      Pattern.compile(
          "(localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?",
          Pattern.CASE_INSENSITIVE);

  private BrowserGuard() {}

  /** Throws a 403 for a request that a page made. An address typed into the browser passes. */
  static void check(Headers headers) {
    for (String host : headers.getOrDefault("Host", List.of())) {
      if (!LOOPBACK.matcher(host).matches()) {
        throw forbidden("the host [" + host + "] is refused: use localhost or 127.0.0.1");
      }
    }
    // This server has no pages, so every origin is foreign. Images and scripts name only the site.
    String site = headers.getFirst("Sec-Fetch-Site");
    if (headers.containsKey("Origin") || (site != null && !site.equals("none"))) {
      throw forbidden("requests from web pages are refused");
    }
  }

  private static EngineException forbidden(String reason) {
    return new EngineException(403, "security_exception", reason);
  }
}
