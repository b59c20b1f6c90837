package dev.shardlab.bench.micro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.json.Json;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.Write;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A search with next to no work in it: what is left is parsing and the actors' messages. */
public class RoundTripBenchmark extends TimedBenchmark {
  private static final String INDEX = "logs";
  private static final JsonNode SEARCH =
      Json.parse(
          """
          {"size": 0, "aggs": {"a": {"terms": {"field": "status"}}}}""");

  @Param({"1", "20", "200"})
  public int shards;

  private final Cluster cluster = Cluster.start(ClusterOptions.defaults());

  @Setup
  public void load() {
    ObjectNode definition = Json.object();
    definition
        .putObject("settings")
        .put("number_of_shards", shards)
        .put("requests.cache.enable", false);
    cluster.createIndex(INDEX, definition);
    cluster.bulk(
        GeneratedShard.documents("weblogs", 10 * shards)
            .map(source -> Write.index(INDEX, null, null, source))
            .toList());
    cluster.refresh(INDEX);
  }

  @TearDown
  public void stop() {
    cluster.close();
  }

  @Benchmark
  public SearchResponse search() {
    return cluster.search(INDEX, SEARCH);
  }
}
