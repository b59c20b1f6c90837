package dev.shardlab.embed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Run it with {@code -Dstarts=1000} for the full size. */
@Isolated
class LeftoversTest {
  private static final int STARTS = Integer.getInteger("starts", 60);
  private static final int WARM_UP_STARTS = 20;

  /** Far less than one cluster that stayed reachable would hold. */
  private static final int ALLOWED_BYTES_A_START = 8 << 10;

  private static final String DOCUMENT = "{\"text\": \"" + "word ".repeat(10_000) + "\"}";

  @Test
  void startsAndStops_leaveThreadsPortsAndHeapAsTheyWere() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    startAndStop(WARM_UP_STARTS, before);
    long heap = usedHeap();

    startAndStop(STARTS, before);

    assertThat(usedHeap() - heap).isLessThan((long) STARTS * ALLOWED_BYTES_A_START);
  }

  private static void startAndStop(int starts, Set<Thread> before) throws Exception {
    for (int start = 0; start < starts; start++) {
      int port = use(start % 4 == 0 ? Shardlab.builder().simulated() : Shardlab.builder());
      // Throws if the port is still taken.
      new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }
    Set<Thread> left = new HashSet<>(Thread.getAllStackTraces().keySet());
    left.removeAll(before);
    // JUnit's own pool grows whenever a test waits.
    left.removeIf(
        thread ->
            thread instanceof ForkJoinWorkerThread worker
                && worker.getPool().equals(ForkJoinTask.getPool()));
    for (Thread thread : left) {
      thread.join(
          Duration.ofSeconds(2).toMillis()); // One that was told to stop may be on its way out.
    }
    assertThat(left).noneMatch(Thread::isAlive);
  }

  private static int use(Shardlab.Builder builder) throws IOException {
    try (Shardlab cluster = builder.start()) {
      cluster.request("PUT", "/books/_doc/1?refresh", DOCUMENT);
      int port = URI.create(cluster.url()).getPort();
      // A bare socket, because the JDK's clients keep threads of their own.
      try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
        socket
            .getOutputStream()
            .write("GET /books/_search?scroll=1m HTTP/1.0\r\n\r\n".getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains("200 OK", "_scroll_id");
      }
      return port;
    }
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
