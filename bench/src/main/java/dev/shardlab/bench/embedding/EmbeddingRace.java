package dev.shardlab.bench.embedding;

import static dev.shardlab.bench.support.MarkdownTable.figure;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.MarkdownTable;
import dev.shardlab.embed.Shardlab;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One server runs at a time, and every figure is a median. */
@Command(
    name = "embedding",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description = "Times start-up, one test's requests and a fork, beside a real engine.")
public final class EmbeddingRace implements Callable<Integer> {
  private static final int FORKS = 60;
  private static final String WITHOUT_OPTIMISER = "-XX:TieredStopAtLevel=1";

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "Runs an empty real engine in the foreground. Put -- before it.")
  private List<String> peerCommand = List.of();

  @Option(
      names = "--port",
      description =
          "Where that engine will listen, on 127.0.0.1. Shardlab takes the same port in its turn.")
  private int port = 9200;

  @Option(names = "--launcher", description = "Shardlab's launcher, with its jar already built.")
  private Path launcher = Path.of("shardlab");

  @Option(names = "--launches", description = "How often each server is started.")
  private int launches = 3;

  @Option(
      names = "--cycles",
      description = "Cycles of create, index, search and delete. The first half is a warm-up.")
  private int cycles = 600;

  @Option(names = "--documents", description = "The size of the fixture that is forked.")
  private int documents = 100_000;

  private record Times(double startMillis, double cycleMillis) {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new EmbeddingRace()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);

    Times peer = time(peerCommand);
    MarkdownTable table =
        new MarkdownTable(
            out, "", List.of("First search, ms", "Times as fast", "Cycle, ms", "Times as fast"));
    add(table, "The real engine", peer, peer);
    for (List<String> options : List.of(List.<String>of(), List.of(WITHOUT_OPTIMISER))) {
      String suffix = options.isEmpty() ? "" : " with `" + WITHOUT_OPTIMISER + "`";
      add(table, "`shardlab serve`" + suffix, time(serve(options)), peer);
      add(
          table,
          "`Shardlab.start()`" + suffix,
          time(Benchmarks.java(options, EmbeddedServer.class, String.valueOf(port))),
          peer);
    }
    out.printf("%nA fork of %,d documents takes %s ms.%n", documents, figure(forkMillis()));
    return 0;
  }

  private List<String> serve(List<String> javaOptions) {
    return List.of(
        "env",
        "SHARDLAB_JAVA_OPTIONS=" + String.join(" ", javaOptions),
        launcher.toAbsolutePath().toString(),
        "serve",
        "--port",
        String.valueOf(port));
  }

  private static void add(MarkdownTable table, String name, Times own, Times peer) {
    table.row(
        name,
        List.of(
            figure(own.startMillis()),
            figure(peer.startMillis() / own.startMillis()),
            figure(own.cycleMillis()),
            figure(peer.cycleMillis() / own.cycleMillis())));
  }

  private Times time(List<String> command) throws IOException, InterruptedException {
    double[] starts = new double[launches];
    double[] cycleMillis = new double[cycles];
    for (int number = 0; number < launches; number++) {
      try (TimedLaunch launch = new TimedLaunch(command, port)) {
        starts[number] = launch.awaitFirstSearch();
        for (int cycle = 0; number == 0 && cycle < cycles; cycle++) {
          long before = System.nanoTime();
          launch.client().cycle();
          cycleMillis[cycle] = (System.nanoTime() - before) / 1e6;
        }
      }
    }
    return new Times(StatUtils.percentile(starts, 50), warmMedian(cycleMillis));
  }

  private double forkMillis() {
    try (Shardlab fixture = Shardlab.start()) {
      fixture.request(
          "POST",
          "/orders/_bulk",
          IntStream.range(0, documents)
              .mapToObj(
                  n ->
                      "{\"index\": {}}\n{\"customer\": \"c"
                          + n % 997
                          + "\", \"price\": "
                          + n
                          + "}\n")
              .collect(Collectors.joining()));
      double[] millis = new double[FORKS];
      for (int number = 0; number < FORKS; number++) {
        long before = System.nanoTime();
        try (Shardlab fork = fixture.fork()) {
          double count = fork.request("GET", "/orders/_count").number("/count");
          millis[number] = (System.nanoTime() - before) / 1e6;
          if (count != documents) {
            throw new IllegalStateException("the fork has " + count + " documents");
          }
        }
      }
      return warmMedian(millis);
    }
  }

  private static double warmMedian(double[] times) {
    return StatUtils.percentile(Arrays.copyOfRange(times, times.length / 2, times.length), 50);
  }
}
