package dev.shardlab.bench.micro;

import dev.shardlab.aggregation.Partials;
import dev.shardlab.wire.Wire;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Kryo, on the partial of a shard of 100,000 documents. */
public class WireBenchmark extends TimedBenchmark {
  @Param public PartialKind kind = PartialKind.TERMS;

  private final Wire wire = new Wire(List.of());
  private Partials partial = Partials.NONE;
  private byte[] written = {};

  @Setup
  public void collect() {
    partial = GeneratedShard.partials(100_000, 1, kind.request()).get(0);
    written = wire.write(partial);
  }

  @Benchmark
  public byte[] write() {
    return wire.write(partial);
  }

  @Benchmark
  public Partials read() {
    return wire.read(written, Partials.class);
  }
}
