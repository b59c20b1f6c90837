package dev.shardlab.bench.duel;

import dev.shardlab.bench.http.Http;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.net.URI;

/** One side of a duel. */
interface Server {
  int TOO_MANY_REQUESTS = 429;

  Reply send(String index, Request request);

  static Server of(RestApi api) {
    return (index, request) -> {
      RestResponse response =
          api.handle(request.method(), "/" + index + request.endpoint(), request.payload());
      return Reply.of(response.status(), response.body());
    };
  }

  static Server at(URI url) {
    return (index, request) -> {
      Http.Response response =
          Http.send(url, request.method(), "/" + index + request.endpoint(), request.payload());
      if (response.status() == TOO_MANY_REQUESTS) {
        throw new IllegalStateException(url + " is overloaded, so the duel stops");
      }
      return Reply.of(response.status(), response.body());
    };
  }
}
