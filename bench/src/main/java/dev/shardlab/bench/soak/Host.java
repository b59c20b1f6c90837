package dev.shardlab.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.rest.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;

/** A server in a JVM of its own, which ends at its first OutOfMemoryError, caught or not. */
final class Host implements AutoCloseable {
  /** Two, so that every write is replicated. */
  private static final int NODES = 2;

  record Vitals(long heapBytes, int threads) {}

  private final Process process;
  private final BufferedReader answers;
  private final URI url;

  Host(String heap, String collector, int port) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+Use" + collector + "GC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName(),
                String.valueOf(port))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = process.inputReader(UTF_8);
    url = URI.create(answer("http"));
  }

  /** In the server's JVM: answers each byte of input with its vitals, and ends with the input. */
  public static void main(String[] arguments) throws IOException {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults().withNodes(NODES));
        HttpEndpoint endpoint =
            HttpEndpoint.start(new RestApi(cluster), Integer.parseInt(arguments[0]))) {
      out.println(endpoint.url());
      while (System.in.read() >= 0) {
        ManagementFactory.getMemoryMXBean().gc();
        out.println(
            "vitals "
                + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + " "
                + ManagementFactory.getThreadMXBean().getThreadCount());
      }
    }
  }

  URI url() {
    return url;
  }

  /** The heap is measured after a full collection. */
  Vitals vitals() throws IOException {
    if (process.isAlive()) {
      process.getOutputStream().write(0);
      process.getOutputStream().flush();
    }
    String[] words = answer("vitals").split(" ", -1);
    return new Vitals(Long.parseLong(words[1]), Integer.parseInt(words[2]));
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
