package dev.shardlab.bench.duel;

import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** One side of a duel. */
interface Server {
  int TOO_MANY_REQUESTS = 429;
  Duration PATIENCE = Duration.ofMinutes(2);

  Reply send(String index, Request request);

  static Server of(RestApi api) {
    return (index, request) -> {
      RestResponse response =
          api.handle(request.method(), "/" + index + request.endpoint(), request.payload());
      return Reply.of(response.status(), response.body());
    };
  }

  static Server at(URI url) {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    return (index, request) -> {
      HttpRequest outgoing =
          HttpRequest.newBuilder(url.resolve("/" + index + request.endpoint()))
              .method(request.method(), HttpRequest.BodyPublishers.ofString(request.payload()))
              .header(
                  "Content-Type", request.isBulk() ? "application/x-ndjson" : "application/json")
              .timeout(PATIENCE)
              .build();
      try {
        HttpResponse<byte[]> response =
            client.send(outgoing, HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() == TOO_MANY_REQUESTS) {
          throw new IllegalStateException(url + " is overloaded, so the duel stops");
        }
        return Reply.of(response.statusCode(), response.body());
      } catch (IOException e) {
        throw new UncheckedIOException(
            "no answer from " + url + " to " + request.toConsole(index), e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("interrupted while waiting for " + url, e);
      }
    };
  }
}
