package dev.shardlab.bench.distributed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Lab;
import dev.shardlab.layout.Layout;
import dev.shardlab.query.ParseContext;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.Traffic;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.WhatIf;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The two figures from which a cluster's size follows. */
@Command(
    name = "Sizing",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Measures the heap of a generated web-log document, and the bytes of a partial.")
public final class Sizing implements Callable<Integer> {
  private static final String INDEX = "weblogs";
  private static final int SHARDS = 2;
  private static final String TOP_PAGES =
      "{\"terms\": {\"field\": \"url\"}, \"aggs\": {\"mean\": {\"avg\": {\"field\": \"latency\"}}}}";
  private static final List<String> AGGREGATIONS =
      List.of(
          TOP_PAGES,
          "{\"terms\": {\"field\": \"url\", \"shard_size\": 10000}}",
          "{\"cardinality\": {\"field\": \"user\"}}",
          "{\"percentiles\": {\"field\": \"latency\"}}",
          "{\"date_histogram\": {\"field\": \"at\", \"fixed_interval\": \"1h\"}}");

  @Option(names = "--documents", description = "How many to load.")
  private int documents = 2_000_000;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Sizing()).execute(arguments));
  }

  @Override
  public Integer call() {
    try (Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT)) {
      weigh(
          lab,
          "its url and latency",
          RequestReads.of(
              SearchRequest.parse(
                      search(TOP_PAGES),
                      Map.of(),
                      new ParseContext(lab.engine(), StoredScripts.NONE))
                  .reads()));
      lab.loader().delete(INDEX);
      weigh(lab, "whole", RequestReads.EVERYTHING);
      Experiment experiment = lab.experiment(INDEX, WhatIf.AS_IT_IS, Layout.IDS);
      for (String aggregation : AGGREGATIONS) {
        experiment.search(
            experiment.parse(search(aggregation)),
            experiment.place(0),
            experiment.maxBuckets(),
            (request, results) ->
                System.out.printf(
                    Locale.ROOT,
                    "%,9d bytes to and from a shard: %s%n",
                    Traffic.NONE.plusRound(request, results).bytes() / SHARDS,
                    aggregation));
      }
    }
    return 0;
  }

  /** After a search, so that what it builds is counted. */
  private void weigh(Lab lab, String label, RequestReads fields) {
    Generator generator = Generator.named(INDEX, documents);
    IndexDefinition definition = IndexDefinition.EMPTY.withTypes(generator.types());
    lab.cluster().state();
    long before = Benchmarks.usedHeap();
    lab.loader()
        .load(
            INDEX,
            new GeneratedDataset(INDEX, generator, definition, documents, 1, fields),
            SHARDS,
            null,
            List.of());
    lab.cluster().search(INDEX, search(TOP_PAGES));
    System.out.printf(
        Locale.ROOT,
        "%9.1f bytes of heap a document: %s%n",
        (double) (Benchmarks.usedHeap() - before) / documents,
        label);
  }

  private static JsonNode search(String aggregation) {
    return Json.parse("{\"size\": 0, \"aggs\": {\"a\": " + aggregation + "}}");
  }
}
