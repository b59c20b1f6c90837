package dev.shardlab.http;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.rest.RestApi;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.hc.core5.io.Closer;

/**
 * Serves a {@link RestApi} over HTTP. Each connection has a thread, which reads a request, runs it
 * and writes the answer: on a small request, a hand-over would take longer than all of that.
 */
public final class HttpEndpoint implements AutoCloseable {
  /** Further connections wait to be accepted. */
  static final int MAX_CONNECTIONS = 1024;

  /** While more are open, a connection is closed after its answer, so idle ones stay few. */
  static final int KEPT_ALIVE = 256;

  /** This bounds the memory of work in flight, but for bodies, which the breaker watches. */
  private static final int REQUESTS_AT_ONCE = 32;

  private static final int CHECK_MILLIS = 250;

  /** How long closing waits for requests that are being answered. */
  private static final int CLOSING_SECONDS = 5;

  private final ServerSocket listener;
  private final AccessControl access;
  private final HttpConnection.Service service;
  private final Set<HttpConnection> connections = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(task -> new Thread(task, "shardlab-http"));

  private HttpEndpoint(
      Engine engine, Supplier<RestApi> api, ServerSocket listener, AccessControl access) {
    this.listener = listener;
    this.access = access;
    this.service =
        new HttpConnection.Service(
            engine,
            api,
            access,
            new Semaphore(REQUESTS_AT_ONCE, true),
            () -> connections.size() <= KEPT_ALIVE);
    threads.execute(this::listen);
  }

  /** Starts to listen on loopback. Port 0 picks a free one. */
  public static HttpEndpoint start(RestApi api, int port) {
    return start(api, port, AccessControl.LOOPBACK);
  }

  public static HttpEndpoint start(RestApi api, int port, AccessControl access) {
    return start(api.engine(), () -> api, port, access);
  }

  /** Asks {@code api} for each request, which it may refuse with an {@link EngineException}. */
  public static HttpEndpoint start(
      Engine engine, Supplier<RestApi> api, int port, AccessControl access) {
    ServerSocket listener = null;
    try {
      listener = new ServerSocket();
      listener.bind(new InetSocketAddress(access.address(), port), MAX_CONNECTIONS);
      listener.setSoTimeout(CHECK_MILLIS);
      return new HttpEndpoint(engine, api, listener, access);
    } catch (IOException | IllegalArgumentException e) {
      Closer.closeQuietly(listener);
      throw EngineException.illegalArgument(
          "cannot listen on port " + port + ": " + e.getMessage());
    }
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String url() {
    return "http://" + access.host() + ":" + port();
  }

  @Override
  public void close() {
    Closer.closeQuietly(listener);
    try {
      var unused = threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Between connections, this thread looks for clients that have given up on their answers. */
  private void listen() {
    long lastCheck = System.nanoTime();
    while (!listener.isClosed()) {
      accept();
      long now = System.nanoTime();
      if (now - lastCheck >= TimeUnit.MILLISECONDS.toNanos(CHECK_MILLIS)) {
        lastCheck = now;
        connections.forEach(HttpConnection::checkClient);
      }
    }
    connections.forEach(HttpConnection::abort);
    threads.shutdownNow();
  }

  private void accept() {
    try {
      if (connections.size() < MAX_CONNECTIONS) {
        serve(listener.accept());
        return;
      }
    } catch (SocketTimeoutException e) {
      return;
    } catch (IOException | OutOfMemoryError e) {
      // The listener has been closed, or the process is short of something that may come back.
    }
    if (!listener.isClosed()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CHECK_MILLIS));
    }
  }

  private void serve(Socket socket) {
    HttpConnection connection = new HttpConnection(socket, service);
    connections.add(connection);
    try {
      threads.execute(() -> serveUntilClosed(connection));
    } catch (OutOfMemoryError e) { // There is no thread for it.
      connections.remove(connection);
      connection.abort();
    }
  }

  private void serveUntilClosed(HttpConnection connection) {
    try {
      connection.serve();
    } finally {
      connections.remove(connection);
    }
  }
}
