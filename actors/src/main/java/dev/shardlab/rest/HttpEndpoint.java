package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.shard.MemoryBreaker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Serves a {@link RestApi} over HTTP on loopback, with the JDK's server. */
public final class HttpEndpoint implements AutoCloseable {
  /** The engines' {@code http.max_content_length}. It also holds after gunzip. */
  static final int MAX_BODY_BYTES = 100 << 20;

  /** Each holds one request and its body, so this bounds the memory of work in flight. */
  private static final int THREADS = 32;

  /** How long closing waits for requests that are being answered. */
  private static final int CLOSING_SECONDS = 5;

  private static final int SMALL_BODY_BYTES = 1 << 16;
  private static final int BACKLOG = 1024;
  private static final Pattern JSON_TYPES =
      Pattern.compile(
          "application/(vnd\\.\\w+\\+)?(json|x-ndjson)\\s*(;.*)?", Pattern.CASE_INSENSITIVE);
  private static final String VENDOR_JSON = "application/vnd.elasticsearch+json";
  private static final Pattern COMPATIBLE_WITH = Pattern.compile("compatible-with=\\d+");

  private final RestApi api;
  private final HttpServer server;
  private final ExecutorService threads;

  private HttpEndpoint(RestApi api, HttpServer server) {
    this.api = api;
    this.server = server;
    threads = Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "shardlab-http"));
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** Starts to listen. Port 0 picks a free one. */
  public static HttpEndpoint start(RestApi api, int port) {
    // Without it, Nagle's algorithm holds every response back for about 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
      return new HttpEndpoint(api, HttpServer.create(address, BACKLOG));
    } catch (IOException | IllegalArgumentException e) {
      throw EngineException.illegalArgument(
          "cannot listen on port " + port + ": " + e.getMessage());
    }
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    try {
      var unused = threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      send(exchange, answer(exchange));
    }
  }

  private RestResponse answer(HttpExchange exchange) {
    byte[] body;
    try {
      BrowserGuard.check(exchange.getRequestHeaders());
      body = readBody(exchange);
    } catch (IOException e) {
      return Renderer.PLAIN.render(
          Errors.plain(400, "cannot read the request body: " + e.getMessage()));
    } catch (EngineException | OutOfMemoryError e) {
      return Renderer.PLAIN.render(Errors.answer(e));
    }
    String type = header(exchange, "Content-Type");
    if (body.length > 0 && !JSON_TYPES.matcher(type).matches()) {
      String problem = type.isEmpty() ? "is missing" : "[" + type + "] is not supported";
      return Renderer.PLAIN.render(Errors.plain(406, "Content-Type header " + problem));
    }
    // The server reads the request line as Latin-1, and curl sends UTF-8 without escapes.
    byte[] target = exchange.getRequestURI().toString().getBytes(StandardCharsets.ISO_8859_1);
    return api.handle(exchange.getRequestMethod(), new String(target, UTF_8), body);
  }

  private static byte[] readBody(HttpExchange exchange) throws IOException {
    InputStream in = exchange.getRequestBody();
    String length = header(exchange, "Content-Length");
    boolean gzipped = header(exchange, "Content-Encoding").equalsIgnoreCase("gzip");
    if (!length.isEmpty() && (!gzipped || length.equals("0"))) {
      int size = checkedSize(Long.parseLong(length));
      admit(size, in);
      byte[] body = new byte[size];
      if (in.readNBytes(body, 0, body.length) < body.length) {
        throw new IOException("it is shorter than its Content-Length");
      }
      return body;
    }
    byte[] body = (gzipped ? new GZIPInputStream(in) : in).readNBytes(MAX_BODY_BYTES + 1);
    admit(checkedSize(body.length), in);
    return body;
  }

  /** Small bodies always pass, since they may be what frees the heap. */
  private static void admit(int size, InputStream unread) throws IOException {
    try {
      if (size > SMALL_BODY_BYTES) {
        MemoryBreaker.HEAP.admitRequest(2L * size);
      }
    } catch (EngineException e) {
      // A client that is still sending would see a broken connection instead of the refusal.
      unread.transferTo(OutputStream.nullOutputStream());
      throw e;
    }
  }

  private static int checkedSize(long bytes) {
    if (bytes > MAX_BODY_BYTES) {
      throw new EngineException(
          413,
          "content_too_long_exception",
          "the request body is larger than " + MAX_BODY_BYTES + " bytes");
    }
    return (int) bytes;
  }

  private void send(HttpExchange exchange, RestResponse response) throws IOException {
    byte[] body = response.body();
    exchange.getResponseHeaders().set("Content-Type", contentType(exchange, response));
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    if (api.engine().has(RestTraits.PRODUCT_HEADER)) {
      exchange.getResponseHeaders().set("X-Elastic-Product", "Elasticsearch");
    }
    if (body.length == 0 || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(response.status(), -1);
      return;
    }
    if (header(exchange, "Accept-Encoding").contains("gzip")) {
      exchange.getResponseHeaders().set("Content-Encoding", "gzip");
      body = gzip(body);
    }
    exchange.sendResponseHeaders(response.status(), body.length);
    exchange.getResponseBody().write(body);
  }

  /** Elasticsearch's clients ask for a vendor type, and check that it comes back. */
  private String contentType(HttpExchange exchange, RestResponse response) {
    String accept = header(exchange, "Accept");
    if (!api.engine().has(RestTraits.VENDOR_MEDIA_TYPES)
        || !accept.startsWith(VENDOR_JSON)
        || !response.contentType().equals(Renderer.JSON)) {
      return response.contentType();
    }
    Matcher version = COMPATIBLE_WITH.matcher(accept);
    return version.find() ? VENDOR_JSON + ";" + version.group() : VENDOR_JSON;
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private static String header(HttpExchange exchange, String name) {
    return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }
}
