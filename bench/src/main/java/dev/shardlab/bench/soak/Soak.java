package dev.shardlab.bench.soak;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits with 1 on a 500, a wrong answer, a lost server, or growth in its heap or threads. */
@Command(
    name = "soak",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description = "Runs many clients, good and bad, against a server with a small heap.")
public final class Soak implements Callable<Integer> {
  /** After each round, the clients pause and the server is measured. */
  private static final int ROUNDS = 10;

  /** These fill the index and load the classes. The most that they reach is the base of growth. */
  private static final int FIRST_ROUNDS = 3;

  /** Segments and deleted documents come and go, and so do the threads of connections. */
  private static final long HEAP_SLACK_BYTES = 8 << 20;

  private static final int THREAD_SLACK = 16;
  private static final int FAULTS_SHOWN = 10;

  @Option(names = "--seconds", description = "How long the clients run.")
  private int seconds = 600;

  @Option(names = "--clients", description = "Each has one request under way at a time.")
  private int clients = 32;

  @Option(names = "--heap", description = "The server's -Xmx.")
  private String heap = "512m";

  @Option(names = "--collector", description = "The server's: Parallel, as in the launcher, or G1.")
  private String collector = "Parallel";

  @Option(names = "--port", description = "The server's, on 127.0.0.1. 0 picks a free one.")
  private int port;

  @Option(names = "--seed", description = "Decides each client's requests, but not their timing.")
  private long seed = 1;

  private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Soak()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (ServerProcess server = new ServerProcess(heap, collector, port)) {
      SoakLog log = new SoakLog(server.url());
      try {
        checkGrowth(run(server, log), log);
      } catch (IOException | ExecutionException e) {
        log.fault(e.toString());
      }
      log.counts().forEach((event, count) -> out.printf("%,10d %s%n", count, event));
      log.faults().stream().limit(FAULTS_SHOWN).forEach(out::println);
      out.printf("%,10d faults%n", log.faults().size());
      return log.faults().isEmpty() ? 0 : 1;
    }
  }

  private List<ServerProcess.Usage> run(ServerProcess server, SoakLog log)
      throws IOException, InterruptedException, ExecutionException {
    log.sendValid("PUT " + ValidClient.INDEX + " " + ValidClient.DEFINITION);
    SplittableRandom seeds = new SplittableRandom(seed);
    List<Runnable> steps =
        IntStream.range(0, clients).mapToObj(number -> client(number, log, seeds.split())).toList();
    List<ServerProcess.Usage> usage = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      for (int round = 1; round <= ROUNDS; round++) {
        long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos() / ROUNDS;
        for (Future<?> client :
            threads.invokeAll(steps.stream().map(step -> repeating(step, end)).toList())) {
          client.get();
        }
        log.sendValid("POST /_cache/clear"); // A cache may grow, up to its size.
        ServerProcess.Usage now = server.usage();
        usage.add(now);
        out.printf(
            "round %2d: %5.1f MiB of heap, %d threads%n",
            round, now.heapBytes() / 0x1p20, now.threads());
      }
    } finally {
      threads.shutdownNow();
    }
    return usage;
  }

  private static Runnable client(int number, SoakLog log, SplittableRandom random) {
    ValidClient valid = new ValidClient(number, log, random);
    FaultyClient faulty = new FaultyClient(log, random);
    return () -> {
      if (random.nextInt(4) == 0) {
        faulty.sendNext();
      } else {
        valid.sendNext();
      }
    };
  }

  private static Callable<Object> repeating(Runnable step, long endNanos) {
    return Executors.callable(
        () -> {
          while (System.nanoTime() - endNanos < 0) {
            step.run();
          }
        });
  }

  private static void checkGrowth(List<ServerProcess.Usage> usage, SoakLog log) {
    List<ServerProcess.Usage> first = usage.subList(0, FIRST_ROUNDS);
    ServerProcess.Usage last = usage.get(ROUNDS - 1);
    if (first.stream().allMatch(early -> last.heapBytes() > early.heapBytes() + HEAP_SLACK_BYTES)) {
      log.fault("the heap has grown");
    }
    if (first.stream().allMatch(early -> last.threads() > early.threads() + THREAD_SLACK)) {
      log.fault("the threads have grown");
    }
  }
}
