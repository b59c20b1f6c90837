package dev.shardlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.remote.ClusterUrl;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.input.remote.RemoteOptions;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.RealCluster;
import dev.shardlab.question.Question;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Stands between Shardlab and a cluster. It listens in, and can misbehave. */
final class Gateway implements AutoCloseable {
  /** One request. {@code line} is its method and its path. */
  record Heard(String line, String body, Headers headers) {
    boolean isSearch() {
      return line.matches("POST (/[^/]+)?/_search(\\?.*)?");
    }
  }

  record Reply(int status, String body) {
    static Reply error(int status, String type) {
      return new Reply(
          status, "{\"error\": {\"type\": \"" + type + "\", \"reason\": \"" + type + "\"}}");
    }

    Reply map(UnaryOperator<String> change) {
      return new Reply(status, change.apply(body));
    }
  }

  /** Decides what a request gets, given a way to the cluster's own reply. */
  interface Behaviour {
    Reply reply(Heard request, Supplier<Reply> cluster) throws InterruptedException;
  }

  private static final String PREFIX = "/es";

  private final RestApi api;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Heard> heard = new CopyOnWriteArrayList<>();
  private volatile Behaviour behaviour = (request, cluster) -> cluster.get();

  Gateway(Cluster cluster) {
    api = new RestApi(cluster);
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(PREFIX + "/", this::relay);
    server.setExecutor(threads);
    server.start();
  }

  /** A search, with single quotes for double ones. */
  static Question question(String search) {
    return new Question(Snippet.json(search.replace('\'', '"'), Place.of("search")));
  }

  /** Without a scheme, and with a closing slash. */
  String address() {
    return "127.0.0.1:" + server.getAddress().getPort() + PREFIX + "/";
  }

  List<Heard> heard() {
    return heard;
  }

  /** Also forgets what was heard. */
  void behave(Behaviour other) {
    heard.clear();
    behaviour = other;
  }

  /** Straight to the cluster, with single quotes for double ones. */
  JsonNode send(String method, String target, String body) {
    RestResponse response = api.handle(method, target, body.replace('\'', '"'));
    assertThat(response.status()).as(response.text()).isLessThan(300);
    assertThat(response.json().path("errors").asBoolean()).as(response.text()).isFalse();
    return response.json();
  }

  RealCluster connect(int maxSearches, int shardBuckets, Duration timeout) {
    return new RealCluster(
        new RemoteCluster(
            ClusterUrl.parse("http://" + address() + "*"),
            new RemoteOptions(Map.of(), maxSearches, shardBuckets, timeout, line -> {})),
        new RealCluster.Copying(
            false,
            ClusterOptions.defaults(),
            options -> new Lab(options, Progress.SILENT),
            size -> {}));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void relay(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    String target =
        exchange.getRequestURI().toString().replaceFirst("^(http://[^/]+)?" + PREFIX, "");
    Heard request =
        new Heard(
            method + " " + target,
            new String(exchange.getRequestBody().readAllBytes(), UTF_8),
            exchange.getRequestHeaders());
    heard.add(request);
    try (exchange) {
      Reply reply =
          behaviour.reply(
              request,
              () -> {
                RestResponse response = api.handle(method, target, request.body());
                return new Reply(response.status(), response.text());
              });
      exchange.getResponseHeaders().set("Location", PREFIX + "/elsewhere?token=s3cr");
      exchange.getResponseHeaders().set("Retry-After", "0");
      exchange.sendResponseHeaders(reply.status(), 0);
      exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
