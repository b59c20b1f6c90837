package dev.shardlab.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.segment.Snapshot;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** The time for each document, on one core, from its source to a sealed segment. */
@OperationsPerInvocation(IngestBenchmark.DOCUMENTS)
public class IngestBenchmark extends TimedBenchmark {
  static final int DOCUMENTS = 100_000;

  private final List<byte[]> plain = GeneratedShard.documents("weblogs", DOCUMENTS).toList();

  /** A leading comment turns the fast path away at once. */
  private final List<byte[]> commented =
      plain.stream().map(source -> ("/**/" + new String(source, UTF_8)).getBytes(UTF_8)).toList();

  @Benchmark
  public Snapshot fastPath() {
    return GeneratedShard.of("weblogs", plain.stream());
  }

  @Benchmark
  public Snapshot generalParser() {
    return GeneratedShard.of("weblogs", commented.stream());
  }
}
