package dev.shardlab.bench.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.MarkdownTable;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shardlab against itself. It runs in this process, where its heap can be measured. */
@Command(
    name = "Growth",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description = "Shows how load time, heap and search times grow with the number of documents.")
public final class Growth implements Callable<Integer> {
  private record Figure(String kind, String name, double value) {}

  @Option(names = "--factor", description = "How many times smaller the first size is.")
  private int factor = 10;

  @Mixin private RaceOptions options = new RaceOptions();

  private final PrintWriter out;

  Growth(PrintWriter out) {
    this.out = out;
  }

  public static void main(String[] arguments) {
    System.exit(
        RaceOptions.commandLine(new Growth(new PrintWriter(System.out, true, UTF_8)))
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    int many = options.documents();
    int few = Math.max(1, many / RaceOptions.positive("--factor", factor));
    // One pass warms the JVM. The large size goes next, so what is still cold cannot hide growth.
    measure(few);
    List<Figure> large = measure(many);
    List<Figure> small = measure(few);
    MarkdownTable table =
        new MarkdownTable(out, "Documents", List.of("" + few, "" + many, "Ratio"));
    Map<String, Ratios> kinds = new TreeMap<>();
    for (int i = 0; i < large.size(); i++) {
      Figure figure = large.get(i);
      double before = small.get(i).value();
      double ratio = figure.value() / before;
      table.row(
          figure.name() + ", " + figure.kind(),
          DoubleStream.of(before, figure.value(), ratio).mapToObj(MarkdownTable::figure).toList());
      kinds.computeIfAbsent(figure.kind(), kind -> new Ratios()).add(figure.name(), ratio);
    }
    Ratios.print(kinds, out);
    return 0;
  }

  private List<Figure> measure(int documents) throws IOException {
    RaceWorkload workload = options.workload(documents);
    Stopwatch stopwatch = options.stopwatch();
    List<Figure> figures = new ArrayList<>();
    try (Cluster cluster = options.startCluster();
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), 0);
        HttpContender shardlab = new HttpContender("Shardlab", URI.create(endpoint.url()), false)) {
      double idle = heapMegabytes();
      for (RaceIndex index : workload.indices()) {
        try (BulkFiles bulks = BulkFiles.generate(index)) {
          figures.add(new Figure("load seconds", index.name(), shardlab.load(index, bulks)));
        }
      }
      figures.add(new Figure("heap MB", "after loading", heapMegabytes() - idle));
      for (RaceSearch search : workload.searches()) {
        Contender.Entry entry =
            shardlab
                .prepare(search)
                .orElseThrow(() -> new IllegalStateException("no answer to " + search.label()));
        stopwatch
            .medians(Map.of(search.label(), entry.repeat()))
            .forEach((name, millis) -> figures.add(new Figure("milliseconds", name, millis)));
      }
      figures.add(new Figure("heap MB", "after searching", heapMegabytes() - idle));
    }
    return figures;
  }

  private static double heapMegabytes() {
    return Benchmarks.usedHeap() / 1e6;
  }
}
