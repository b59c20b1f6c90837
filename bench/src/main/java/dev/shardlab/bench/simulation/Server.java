package dev.shardlab.bench.simulation;

import dev.shardlab.bench.http.Http;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** A simulated cluster or a real engine. */
public interface Server {
  /** Gives the body of the answer, and throws if the request is refused. */
  byte[] send(String method, String target, byte[] body);

  static Server of(Cluster cluster) {
    RestApi api = new RestApi(cluster);
    return (method, target, body) -> {
      RestResponse response = api.handle(method, target, new String(body, StandardCharsets.UTF_8));
      return accepted(method + " " + target, response.status(), response.body());
    };
  }

  static Server at(URI url) {
    return (method, target, body) -> {
      Http.Response response = Http.send(url, method, target, body);
      return accepted(method + " " + target, response.status(), response.body());
    };
  }

  private static byte[] accepted(String request, int status, byte[] body) {
    if (status != HttpURLConnection.HTTP_OK) {
      throw new IllegalStateException(
          "refused " + request + ": " + new String(body, StandardCharsets.UTF_8));
    }
    return body;
  }
}
