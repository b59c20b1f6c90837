package dev.shardlab.bench.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.GeneratedDocuments;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.json.Json;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.segment.Effort;
import dev.shardlab.simulation.SimulationOptions;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times a simulation against the wall clock. */
@Command(
    name = "VirtualHour",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Simulates a dashboard's searches on the flights, and says how much faster than real time that ran.")
public final class VirtualHour implements Runnable {
  private static final String INDEX = "flights";
  private static final int DOCUMENTS = 13_059;
  private static final int SHARDS = 20;
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final List<String> PANELS =
      List.of(
          "{'origins': {'terms': {'field': 'Origin'}}}",
          "{'carriers': {'terms': {'field': 'Carrier'}, 'aggs': {'price': {'avg': {'field': 'AvgTicketPrice'}}}}}",
          "{'weeks': {'date_histogram': {'field': 'timestamp', 'fixed_interval': '7d'}}}",
          "{'delay': {'stats': {'field': 'FlightDelayMin'}}}");

  @Option(names = "--minutes", description = "Of virtual time, at 10 searches a second.")
  private int minutes = 60;

  @Option(names = "--nodes", description = "With more than one, each shard has a replica.")
  private int nodes = 3;

  @Option(
      names = "--uncached",
      description = "Turn the request cache off, so that every shard computes every search.")
  private boolean uncached;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new VirtualHour()).execute(arguments));
  }

  @Override
  public void run() {
    try (Cluster cluster =
        Cluster.start(
            ClusterOptions.defaults().withNodes(nodes).simulated(SimulationOptions.defaults()))) {
      load(cluster);
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      long start = System.nanoTime();
      long cpuStart = threads.getCurrentThreadCpuTime();
      LongSummaryStatistics latencies = search(cluster.simulation());
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "%,d searches in %d virtual minutes took %.1f s (%.1f s on a core): %.0f times faster than real time%n",
          latencies.getCount(),
          minutes,
          seconds,
          (threads.getCurrentThreadCpuTime() - cpuStart) / 1e9,
          minutes * 60 / seconds);
      System.out.printf(
          Locale.ROOT,
          "%,d shard searches computed, %,d cached; %,d bytes between nodes; mean modelled latency %.2f ms%n",
          cluster.simulation().count(Effort.Unit.SHARD_READS),
          cluster.simulation().count(Effort.Unit.CACHE_HITS),
          cluster.simulation().bytesSent(),
          latencies.getAverage() / 1e6);
    }
  }

  private void load(Cluster cluster) {
    GeneratedDocuments flights = new GeneratedDocuments(INDEX, DOCUMENTS);
    ObjectNode definition = flights.definition();
    definition
        .putObject("settings")
        .put("number_of_shards", SHARDS)
        .put("requests.cache.enable", !uncached);
    cluster.createIndex(INDEX, definition);
    Server.of(cluster)
        .require(
            "POST", "/" + INDEX + "/_bulk?refresh&filter_path=errors", flights.bulk(DOCUMENTS));
  }

  private LongSummaryStatistics search(Simulation simulation) {
    List<Operation<SearchResponse>> searches =
        PANELS.stream()
            .map(panel -> Json.parse(("{'size': 0, 'aggs': " + panel + "}").replace('\'', '"')))
            .map(body -> new ParseSearch(body, Map.of(), false).over(SearchScope.of(INDEX)))
            .toList();
    LongSummaryStatistics latencies = new LongSummaryStatistics();
    long count = Duration.ofMinutes(minutes).dividedBy(INTERVAL);
    for (int number = 0; number < count; number++) {
      var unused =
          simulation
              .submitAt(simulation.elapsed(), searches.get(number % searches.size()))
              .thenAccept(
                  timed -> {
                    if (timed.outcome().orThrow().hits().total() > 0
                        && timed.outcome().orThrow().shards().successful() == SHARDS) {
                      latencies.accept(timed.latency().toNanos());
                    }
                  });
      simulation.advance(INTERVAL);
    }
    simulation.drain();
    if (latencies.getCount() != count) {
      throw new IllegalStateException(
          "only " + latencies.getCount() + " of " + count + " searches were answered whole");
    }
    return latencies;
  }
}
