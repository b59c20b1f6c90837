package dev.shardlab.bench.micro;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.ShardAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.Snapshot;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The collectors, on one core, over a shard of a million documents. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
public class CollectBenchmark {
  private final Snapshot shard = WebLogShard.of(WebLogShard.documents(1_000_000));

  @Benchmark
  public Partials termsMany() {
    return collect(
        """
        {"terms": {"field": "url"}}""");
  }

  @Benchmark
  public Partials termsAvg() {
    return collect(
        """
        {"terms": {"field": "country"}, "aggs": {"m": {"avg": {"field": "latency"}}}}""");
  }

  @Benchmark
  public Partials termsTermsStats() {
    return collect(
        """
        {"terms": {"field": "country"}, "aggs": {"b":
          {"terms": {"field": "method"}, "aggs": {"s": {"stats": {"field": "bytes"}}}}}}""");
  }

  @Benchmark
  public Partials cardinality() {
    return collect(
        """
        {"cardinality": {"field": "user"}}""");
  }

  private Partials collect(String aggregation) {
    Aggregations request =
        Aggregations.parse(
            Json.parse("{\"a\": " + aggregation + "}"),
            new ParseContext(Engine.ES7, StoredScripts.NONE));
    ShardContext context =
        new ShardContext(shard, SearchEnvironment.of(Engine.ES7, 0, 1), new MatchAll(), false);
    return ShardAggregator.run(request, context, segment -> null);
  }
}
