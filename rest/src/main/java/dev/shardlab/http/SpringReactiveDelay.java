package dev.shardlab.http;

import java.time.Duration;
import java.util.List;
import org.apache.hc.core5.http.HttpRequest;

/**
 * Holds back the answer to a bulk request from Spring Data's reactive client. Its {@code
 * save(Flux)} never completes if the answer arrives before the sending thread has seen the end of
 * the flux, and a real engine is too slow for that to happen often.
 */
final class SpringReactiveDelay {
  /** About what a real engine takes for a small bulk request with a refresh. */
  private static final Duration SHORTEST_BULK = Duration.ofMillis(25);

  private static final List<String> CLIENT_HEADERS =
      List.of("X-SpringDataElasticsearch-Client", "X-SpringDataOpenSearch-Client");

  private SpringReactiveDelay() {}

  /** The least time between a request and its answer. */
  static Duration of(HttpRequest request) {
    boolean affected =
        request.getPath().contains("/_bulk")
            && CLIENT_HEADERS.stream()
                .anyMatch(name -> Headers.first(request, name).equals("reactive"));
    return affected ? SHORTEST_BULK : Duration.ZERO;
  }
}
