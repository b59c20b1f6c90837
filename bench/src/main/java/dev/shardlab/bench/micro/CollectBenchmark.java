package dev.shardlab.bench.micro;

import dev.shardlab.aggregation.Partials;
import dev.shardlab.segment.Snapshot;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The collectors, on one core, over a shard of a million documents. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class CollectBenchmark extends TimedBenchmark {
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

  @Benchmark
  public Partials termsCardinality() {
    return collect(
        """
        {"terms": {"field": "country"}, "aggs": {"u": {"cardinality": {"field": "user"}}}}""");
  }

  @Benchmark
  public Partials dailyStats() {
    return collect(
        """
        {"date_histogram": {"field": "at", "calendar_interval": "day"},
          "aggs": {"s": {"stats": {"field": "latency"}}}}""");
  }

  private Partials collect(String aggregation) {
    return WebLogShard.collect(shard, WebLogShard.request(aggregation));
  }
}
