package dev.shardlab.bench.embedding;

import dev.shardlab.bench.support.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** A server's process, from its launch until it is stopped. */
final class TimedLaunch implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final int POLL_MILLIS = 10;

  private final long startNanos;
  private final List<String> command;
  private final Process process;
  private final TestClient client;

  TimedLaunch(List<String> command, int port) throws IOException {
    // Throws if the port is taken, or another server would be timed and written to.
    new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    this.startNanos = System.nanoTime();
    this.command = command;
    this.client = new TestClient(Server.at(URI.create("http://127.0.0.1:" + port)));
    this.process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  TestClient client() {
    return client;
  }

  /** Returns the milliseconds from the launch to the answer. */
  double awaitFirstSearch() throws IOException, InterruptedException {
    while (!accepts()) {
      Thread.sleep(POLL_MILLIS);
    }
    client.indexAndSearch();
    double millis = (System.nanoTime() - startNanos) / 1e6;
    client.delete();
    return millis;
  }

  private boolean accepts() throws IOException {
    try {
      client.create();
      return true;
    } catch (UncheckedIOException | IllegalStateException notYet) {
      if (!process.isAlive() || System.nanoTime() - startNanos > PATIENCE.toNanos()) {
        throw new IOException(command + " never answered at " + client.server(), notYet);
      }
      return false;
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
