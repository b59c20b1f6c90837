package dev.shardlab.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Defects;
import dev.shardlab.rest.Caller;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequestFactory;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.DefaultHttpRequestParserFactory;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/** One client's socket: answers its requests one after another, until either side closes it. */
final class HttpConnection {
  /**
   * What all connections of an endpoint share.
   *
   * @param permits one is held while a request works, and none while it waits for health or for a
   *     slow client
   */
  record Service(
      Engine engine,
      Supplier<RestApi> api,
      AccessControl access,
      Semaphore permits,
      BooleanSupplier keepsAlive) {}

  /** Several times what the engines take, yet too little for headers to fill the heap. */
  static final int MAX_LINE_BYTES = 32 << 10;

  static final int MAX_HEADERS = 64;

  /** How long a client may be silent, between requests or within one. */
  private static final int SILENCE_MILLIS = 60_000;

  /** Most answers fit, and so leave in one piece with their headers. */
  private static final int BUFFER_BYTES = 16 << 10;

  private static final Http1Config LIMITS =
      Http1Config.custom()
          .setBufferSize(BUFFER_BYTES)
          .setChunkSizeHint(BUFFER_BYTES)
          .setMaxLineLength(MAX_LINE_BYTES)
          .setMaxHeaderCount(MAX_HEADERS)
          .build();

  private static final DefaultHttpRequestParserFactory PARSERS =
      new DefaultHttpRequestParserFactory(LIMITS, null, new RawTargets());

  private final Socket socket;
  private final Service service;
  private final DefaultBHttpServerConnection http =
      new DefaultBHttpServerConnection(null, LIMITS, null, null, null, null, PARSERS, null);

  /** Set while a request runs, which is when its thread leaves the socket alone. */
  private @Nullable CompletableFuture<Void> hangUp;

  /** The request that was running at the last check. */
  private @Nullable CompletableFuture<Void> lastChecked;

  HttpConnection(Socket socket, Service service) {
    this.socket = socket;
    this.service = service;
  }

  void serve() {
    try (socket) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(SILENCE_MILLIS);
      http.bind(socket);
      while (serveRequest()) {}
      // Closing on a client that is still sending would reset the connection, and lose the answer.
      socket.shutdownOutput();
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException | HttpException | InterruptedException e) {
      // The client has gone or the endpoint is closing, so there is nobody to tell.
    } catch (RuntimeException e) {
      Defects.log(e);
    }
  }

  /** Cancels a request that has run since the last check, if its client has gone. */
  synchronized void checkClient() {
    if (hangUp != null && hangUp == lastChecked && isStale()) {
      hangUp.complete(null);
    }
    lastChecked = hangUp;
  }

  synchronized void abort() {
    Closer.closeQuietly(socket);
    if (hangUp != null) {
      hangUp.complete(null);
    }
  }

  private boolean isStale() {
    try {
      return http.isStale();
    } catch (IOException e) {
      return true;
    }
  }

  private synchronized void running(@Nullable CompletableFuture<Void> request) {
    hangUp = request;
  }

  /** Returns whether another request may follow. */
  private boolean serveRequest() throws IOException, HttpException, InterruptedException {
    ClassicHttpRequest request = new BasicClassicHttpRequest("GET", "/");
    try {
      request = http.receiveRequestHeader();
      if (request == null) {
        return false;
      }
      http.receiveRequestEntity(request);
    } catch (HttpException e) {
      return send(
          request,
          RestResponse.error(400, "the request is not valid HTTP: " + e.getMessage()),
          false);
    }
    return answer(request);
  }

  private boolean answer(ClassicHttpRequest request)
      throws IOException, HttpException, InterruptedException {
    byte[] body;
    try {
      service.access().check(request);
      RequestBody.checkLength(request);
      if (request.containsHeader("Expect")) {
        http.sendResponseHeader(new BasicClassicHttpResponse(HttpStatus.SC_CONTINUE));
        http.flush();
      }
      body = RequestBody.read(request);
    } catch (IOException e) {
      return send(
          request,
          RestResponse.error(400, "cannot read the request body: " + e.getMessage()),
          false);
    } catch (RuntimeException | OutOfMemoryError e) {
      return send(request, RestResponse.error(e), false);
    }
    long earliestNanos = System.nanoTime() + SpringReactiveDelay.of(request).toNanos();
    RestResponse response = run(request, body);
    TimeUnit.NANOSECONDS.sleep(earliestNanos - System.nanoTime());
    return send(request, response, wantsMore(request));
  }

  private RestResponse run(ClassicHttpRequest request, byte[] body) throws InterruptedException {
    try {
      HttpResponses.requireCompatible(request, service.engine());
    } catch (EngineException e) {
      return RestResponse.error(e);
    }
    String type = Headers.first(request, "Content-Type");
    if (body.length > 0 && !Headers.isJson(type)) {
      String problem = type.isEmpty() ? "is missing" : "[" + type + "] is not supported";
      return RestResponse.error(406, "Content-Type header " + problem);
    }
    // The request line is read as Latin-1, and curl sends UTF-8 without escapes.
    String target = new String(request.getPath().getBytes(ISO_8859_1), UTF_8);
    CompletableFuture<Void> gone = new CompletableFuture<>();
    running(gone);
    service.permits().acquire();
    try {
      Caller caller = new Caller(gone, service.permits(), Headers.acceptsOnlyJson(request));
      return service.api().get().handle(request.getMethod(), target, body, caller);
    } catch (EngineException e) {
      return RestResponse.error(e);
    } finally {
      service.permits().release();
      running(null);
    }
  }

  private boolean wantsMore(ClassicHttpRequest request) {
    String connection = Headers.first(request, "Connection");
    return service.keepsAlive().getAsBoolean()
        && (HttpVersion.HTTP_1_0.equals(request.getVersion())
            ? connection.equalsIgnoreCase("keep-alive")
            : !connection.equalsIgnoreCase("close"));
  }

  private boolean send(ClassicHttpRequest request, RestResponse answer, boolean keepAlive)
      throws IOException, HttpException {
    ClassicHttpResponse response = HttpResponses.of(answer, request, service.engine());
    response.addHeader("Connection", keepAlive ? "keep-alive" : "close");
    http.sendResponseHeader(response);
    http.sendResponseEntity(response);
    http.flush();
    return keepAlive;
  }

  /** The engines take characters such as {@code >} and {@code |} unescaped, unlike a URI. */
  private static final class RawTargets implements HttpRequestFactory<ClassicHttpRequest> {
    @Override
    public ClassicHttpRequest newHttpRequest(String method, String target) {
      return new BasicClassicHttpRequest(method, null, null, target);
    }

    @Override
    public ClassicHttpRequest newHttpRequest(String method, URI target) {
      return newHttpRequest(method, target.toString());
    }
  }
}
