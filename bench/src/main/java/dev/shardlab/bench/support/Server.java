package dev.shardlab.bench.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.net.URI;
import java.time.Duration;

/** A real engine or a Shardlab, at a URL or in this JVM. */
public interface Server {
  /**
   * Returns error responses too. Throws {@link java.io.UncheckedIOException} if there is no
   * response.
   */
  RestResponse send(String method, String target, byte[] body);

  static Server at(URI url) {
    return at(url, Duration.ofMinutes(10));
  }

  static Server at(URI url, Duration timeout) {
    return new HttpServerClient(url, timeout);
  }

  static Server of(Cluster cluster) {
    RestApi api = new RestApi(cluster);
    return (method, target, body) -> api.handle(method, target, body.clone());
  }

  default RestResponse send(String method, String target, String body) {
    return send(method, target, body.getBytes(UTF_8));
  }

  /** Throws on an error response. */
  default RestResponse require(String method, String target, byte[] body) {
    RestResponse response = send(method, target, body);
    if (response.status() >= 300) {
      throw new IllegalStateException(
          "%s %s was refused: %s".formatted(method, target, response.text()));
    }
    return response;
  }

  default RestResponse require(String method, String target, String body) {
    return require(method, target, body.getBytes(UTF_8));
  }
}
