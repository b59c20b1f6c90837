package dev.shardlab.bench.trials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.DataFile;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.Progress;
import dev.shardlab.lab.Lab;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.TrialShards;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.AlternativeHypothesis;
import org.apache.commons.math3.stat.inference.BinomialTest;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The exit status is 1 if the real layouts do not fit the prediction. */
@Command(
    name = "RealLayouts",
    mixinStandardHelpOptions = true,
    description =
        "Builds layouts with generated ids on a real engine, tests them against Shardlab's trials, and times both.")
public final class RealLayouts implements Callable<Integer> {
  /** Low, since several tests are made at once. */
  private static final double SIGNIFICANCE = 0.002;

  @Mixin private final TrialOptions options = new TrialOptions();

  @Option(names = "--engine", description = "The engine at the URL. Default: es7.")
  private String engine = "es7";

  @Option(names = "--layouts", description = "How many the real engine builds. Default: 30.")
  private int layouts = 30;

  @Option(
      names = "--trials",
      description = "How many Shardlab builds, after as many to warm up. Default: 5000.")
  private int trials = 5_000;

  @Option(names = "--cores", description = "The cores of the engine's node. Default: 2.")
  private int cores = 2;

  @Option(
      names = "--segments",
      description = "In how many refreshes a layout is loaded. Default: 1.")
  private int segments = 1;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new RealLayouts()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Question question = options.question();
    try (Lab lab =
        new Lab(ClusterOptions.defaults().withEngine(Engine.named(engine)), Progress.SILENT)) {
      Dataset data =
          new FileDataset(
              DataFile.of(options.data),
              options.definition(),
              question.reads(lab.engine()),
              Hints.NONE,
              Progress.SILENT);
      lab.loader().load("data", data, options.shards, null, List.of(question));
      Experiment experiment =
          lab.experiment(
              "data", new WhatIf(null, null, null, segments, cores, null, null), Layout.RANDOM);
      Truth truth = experiment.truth(question, experiment.together());
      SearchRequest request = experiment.parse(question.body());
      Function<TrialShards, Differences> trial =
          placement ->
              Differences.of(truth.compare(experiment.search(request, placement).results()));
      experiment.repeat("", trials, trials, trial);
      long start = System.nanoTime();
      List<Differences> predicted = experiment.repeat("", 0, trials, trial);
      double ownMillis = (System.nanoTime() - start) / 1e6 / trials;

      List<Double> realMillis = new ArrayList<>();
      boolean fits = compare(predicted, build(question, truth, realMillis));
      Collections.sort(realMillis);
      double median = realMillis.get(layouts / 2);
      System.out.printf(
          Locale.ROOT,
          "%nA trial takes %.3f ms on all cores here, and %.0f ms (median) there: %.0f times as fast.%n",
          ownMillis,
          median,
          median / ownMillis);
      return fits ? 0 : 1;
    }
  }

  private List<Differences> build(Question question, Truth truth, List<Double> millis)
      throws IOException {
    Peer peer = new Peer(Server.at(options.url));
    IndexDefinition definition = options.definition();
    String index = options.prefix + "-layout";
    List<String> writes;
    try (Stream<String> read = Peer.bulks(options.data, 1)) {
      writes = read.toList();
    }
    List<String> bulks =
        IntStream.range(0, segments)
            .mapToObj(
                run ->
                    String.join(
                        "",
                        writes.subList(
                            run * writes.size() / segments, (run + 1) * writes.size() / segments)))
            .toList();
    List<Differences> verdicts = new ArrayList<>();
    while (verdicts.size() < layouts) {
      long start = System.nanoTime();
      peer.create(index, definition, options.shards);
      try {
        bulks.forEach(bulk -> peer.load(index, Stream.of(bulk)));
        JsonNode answer = peer.send("POST", "/" + index + "/_search", question.body().toString());
        millis.add((System.nanoTime() - start) / 1e6);
        verdicts.add(Differences.of(truth.compare(results(answer))));
      } finally {
        peer.delete(index);
      }
    }
    return verdicts;
  }

  private Results results(JsonNode answer) {
    ObjectNode list = (ObjectNode) answer.path("aggregations").path(options.field);
    List<Bucket> buckets =
        list.path("buckets")
            .valueStream()
            .map(
                bucket -> {
                  String key = bucket.path("key").asText();
                  return new Bucket(
                      key,
                      key,
                      bucket.path("doc_count").asLong(),
                      (ObjectNode) bucket,
                      Results.NONE);
                })
            .toList();
    return Results.NONE.plus(options.field, new Result.Buckets("sterms", list, buckets, false));
  }

  /** An exact binomial test of each event's count among the real layouts. */
  private static boolean compare(List<Differences> predicted, List<Differences> real) {
    Odds odds = Odds.of(predicted, 0);
    Map<String, Predicate<Differences>> events = new LinkedHashMap<>();
    events.put("Exact", Differences::isRight);
    events.put("Right keys", Differences::hasRightKeys);
    events.put("Right keys in order", Differences::hasRightOrder);
    events.put(
        "Error above the median", verdict -> verdict.worstError() > odds.medianError().value());
    events.put(
        "Error above the 99th percentile",
        verdict -> verdict.worstError() > odds.p99Error().value());
    events.put("Bound exceeded", verdict -> verdict.boundsExceeded() > 0);
    System.out.println("| Event | Predicted | Real layouts | p |\n|---|--:|--:|--:|");
    boolean fits = true;
    for (Map.Entry<String, Predicate<Differences>> event : events.entrySet()) {
      double chance =
          (double) predicted.stream().filter(event.getValue()).count() / predicted.size();
      int seen = (int) real.stream().filter(event.getValue()).count();
      double p =
          new BinomialTest()
              .binomialTest(real.size(), seen, chance, AlternativeHypothesis.TWO_SIDED);
      fits &= p >= SIGNIFICANCE;
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f%% | %d of %d | %.2f |%n",
          event.getKey(),
          100 * chance,
          seen,
          real.size(),
          Math.min(1, p));
    }
    System.out.println(fits ? "\nThe real layouts fit." : "\nThe real layouts DO NOT fit.");
    return fits;
  }
}
