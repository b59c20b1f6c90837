package dev.shardlab.bench.simulation;

import dev.shardlab.bench.http.Http;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.net.URI;

/** A simulated cluster or a real engine. */
public interface Server {
  /** Gives the body of the answer, and throws if the request is refused. */
  byte[] send(String method, String target, byte[] body);

  static Server of(Cluster cluster) {
    RestApi api = new RestApi(cluster);
    return (method, target, body) -> {
      RestResponse response = api.handle(method, target, body.clone());
      return new Http.Response(response.status(), response.body()).accepted(method + " " + target);
    };
  }

  static Server at(URI url) {
    return (method, target, body) -> Http.demand(url, method, target, body);
  }
}
