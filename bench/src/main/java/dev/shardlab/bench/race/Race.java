package dev.shardlab.bench.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The race's command line. The exit status is 1 if Shardlab's answers disagree. */
@Command(
    name = "Race",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description =
        "Times Shardlab beside real engines and DuckDB, and checks that the answers agree.")
public final class Race implements Callable<Integer> {
  @Option(
      names = "--peer",
      paramLabel = "NAME=URL",
      split = ",",
      description = "Real engines, on which the race creates and deletes indices of its own.")
  private Map<String, URI> peerUrls = new LinkedHashMap<>();

  @Option(
      names = "--duckdb",
      description = "Race DuckDB too. Its driver must be on the class path.")
  private boolean racesDuckDb;

  @Option(
      names = "--shardlab",
      description = "A running Shardlab, in place of one in this process.")
  private @Nullable URI shardlabUrl;

  @Option(names = "--keep", description = "Use indices that are loaded already, and delete none.")
  private boolean keepsIndices;

  @Mixin private RaceOptions options = new RaceOptions();

  private final PrintWriter out;

  Race(PrintWriter out) {
    this.out = out;
  }

  public static void main(String[] arguments) {
    System.exit(
        RaceOptions.commandLine(new Race(new PrintWriter(System.out, true, UTF_8)))
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, SQLException {
    if (shardlabUrl != null) {
      return race(shardlabUrl);
    }
    try (Cluster cluster = options.startCluster();
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), 0)) {
      return race(URI.create(endpoint.url()));
    }
  }

  private int race(URI url) throws IOException, SQLException {
    RaceWorkload workload = options.workload(options.documents());
    Stopwatch stopwatch = options.stopwatch();
    List<HttpContender> peers = new ArrayList<>();
    peerUrls.forEach((name, peer) -> peers.add(new HttpContender(name, peer, keepsIndices)));
    try (Closeable unused = () -> IOUtils.close(peers);
        HttpContender shardlab = new HttpContender("Shardlab", url, keepsIndices);
        DuckDb duckDb = racesDuckDb ? new DuckDb() : null) {
      RaceRunner runner = new RaceRunner(shardlab, List.copyOf(peers), duckDb, out);
      runner.load(workload.indices());
      List<String> disagreements = runner.search(workload.searches(), stopwatch);
      out.println();
      disagreements.forEach(disagreement -> out.println("- " + disagreement));
      return disagreements.isEmpty() ? 0 : 1;
    }
  }
}
