package dev.shardlab.bench.trials;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cli.Main;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The exit status is 1 if the engine is done first. */
@Command(
    name = "AdviceRace",
    mixinStandardHelpOptions = true,
    description =
        "Times shardlab advise in a fresh JVM, loading included, against a real engine that only loads the file.")
public final class AdviceRace implements Callable<Integer> {
  @Mixin private final TrialOptions options = new TrialOptions();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AdviceRace()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    double advice = adviseSeconds();
    double load = loadSeconds();
    System.out.printf(
        Locale.ROOT, "%nadvise took %.1f s, and the engine's load %.1f s.%n", advice, load);
    return advice < load ? 0 : 1;
  }

  private double adviseSeconds() throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process advise =
        new ProcessBuilder(
                Benchmarks.java(
                    List.of("-XX:+UseParallelGC", "-XX:MaxRAMPercentage=60"),
                    Main.class,
                    "advise",
                    options.data.toString(),
                    "--mapping=" + options.mapping,
                    "--shards=" + options.shards,
                    "--query=-"))
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (OutputStream query = advise.getOutputStream()) {
      query.write(Json.bytes(options.question().source().node()));
    }
    if (advise.waitFor() != 0) {
      throw new IllegalStateException("advise failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** In the mapping's own number of shards, which suits the engine best. */
  private double loadSeconds() throws IOException {
    Peer peer = new Peer(Server.at(options.url));
    String index = options.prefix + "-load";
    IndexDefinition definition = options.definition();
    long start = System.nanoTime();
    peer.create(index, definition, definition.shards());
    try (Stream<String> bulks = Peer.bulks(options.data, Peer.BULK_DOCUMENTS)) {
      peer.load(index, bulks);
      return (System.nanoTime() - start) / 1e9;
    } finally {
      peer.delete(index);
    }
  }
}
