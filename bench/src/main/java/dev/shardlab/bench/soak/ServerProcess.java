package dev.shardlab.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.List;

/** A server in a JVM of its own, which ends at its first OutOfMemoryError, caught or not. */
final class ServerProcess implements AutoCloseable {
  /** Two, so that every write is replicated. */
  private static final int NODES = 2;

  record Usage(long heapBytes, int threads) {}

  private final Process process;
  private final BufferedReader answers;
  private final URI url;

  ServerProcess(String heap, String collector, int port) throws IOException {
    process =
        new ProcessBuilder(
                Benchmarks.java(
                    List.of(
                        "-Xmx" + heap,
                        "-XX:+Use" + collector + "GC",
                        "-XX:+ExitOnOutOfMemoryError"),
                    ServerProcess.class,
                    String.valueOf(port)))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = process.inputReader(UTF_8);
    url = URI.create(answer("http"));
  }

  /**
   * In the server's JVM: answers each byte of input with its heap and thread count, and ends with
   * the input.
   */
  public static void main(String[] arguments) throws IOException {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults().withNodes(NODES));
        HttpEndpoint endpoint =
            HttpEndpoint.start(new RestApi(cluster), Integer.parseInt(arguments[0]))) {
      out.println(endpoint.url());
      while (System.in.read() >= 0) {

        out.println(
            "usage "
                + Benchmarks.usedHeap()
                + " "
                + ManagementFactory.getThreadMXBean().getThreadCount());
      }
    }
  }

  URI url() {
    return url;
  }

  /** The heap is measured after a full collection. */
  Usage usage() throws IOException {
    if (process.isAlive()) {
      process.getOutputStream().write(0);
      process.getOutputStream().flush();
    }
    String[] words = answer("usage").split(" ", -1);
    return new Usage(Long.parseLong(words[1]), Integer.parseInt(words[2]));
  }

  private String answer(String start) throws IOException {
    String line = answers.readLine();
    if (line == null || !line.startsWith(start)) {
      throw new IOException("the server has ended: " + line);
    }
    return line;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
