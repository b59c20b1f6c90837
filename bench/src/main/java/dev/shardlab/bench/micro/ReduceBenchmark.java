package dev.shardlab.bench.micro;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.memory.SearchBudget;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** From the partials of 20 shards, of 10,000 documents each, to the result. */
public class ReduceBenchmark extends TimedBenchmark {
  private static final int MAX_BUCKETS = 65_535;

  @Param public PartialKind kind = PartialKind.TERMS;

  private Aggregations request = Aggregations.NONE;
  private List<Partials> partials = List.of();

  @Setup
  public void collect() {
    request = kind.request().aggregations();
    partials = GeneratedShard.partials(200_000, 20, kind.request());
  }

  @Benchmark
  public Results reduce() {
    Reduction last =
        new Reduction(
            Engine.ES7, Reduction.Phase.FINAL, false, 1, MAX_BUCKETS, SearchBudget.unlimited());
    return request.answer(request.reduce(partials, last), last);
  }
}
