package dev.shardlab.aggregation.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways round a scan, each against the plain way. */
class ShortcutsTest {
  private static final String MAPPING =
      "{'properties': {'at': {'type': 'date'}, 'size': {'type': 'float'}, 'name': {'type': 'keyword'}, 'status': {'type': 'short'}}}";

  private static final List<Snapshot> SHARD =
      List.of(TestShards.segments(MAPPING, List.of(docs(1), docs(2))));
  private static final List<Snapshot> GAPPED =
      List.of(TestShards.segments(MAPPING, List.of(gapped(docs(1)), gapped(docs(2)))));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'date_histogram': {'field': 'at', 'calendar_interval': 'day', 'time_zone': 'Europe/Paris'}}",
        "{'date_histogram': {'field': 'at', 'fixed_interval': '2d', 'hard_bounds': {'min': '2026-03-27'}}, 'aggs': {'m': {'max': {'field': 'size'}}}}",
        "{'date_histogram': {'field': 'at', 'fixed_interval': '2d'}, 'aggs': {'n': {'terms': {'field': 'name', 'size': 15}}, 's': {'terms': {'field': 'status'}}}}",
        "{'histogram': {'field': 'size', 'interval': 0.3}}",
        "{'range': {'field': 'size', 'ranges': [{'to': -1}, {'from': -2, 'to': 0.5}, {'from': 1}]}}",
        "{'composite': {'size': 30, 'sources': [{'n': {'terms': {'field': 'name'}}}, {'d': {'date_histogram': {'field': 'at', 'fixed_interval': '1d'}}}], 'after': {'n': 'n2', 'd': 1774600000000}}, 'aggs': {'m': {'max': {'field': 'size'}}}}",
        "{'composite': {'sources': [{'s': {'histogram': {'field': 'size', 'interval': 0.5, 'order': 'desc'}}}, {'n': {'terms': {'field': 'name'}}}], 'after': {'s': 1, 'n': 'n7'}}}"
      })
  void wholeSegmentsAndBlocks_giveWhatScatteredDocumentsGive(String request) {
    // Below a filter, collectors get blocks, and this one leaves gaps in them.
    JsonNode scanned =
        TestAggregator.on(Engine.ES7)
            .answer(
                "{'f': {'filter': {'exists': {'field': 'at'}}, 'aggs': {'it': " + request + "}}}",
                GAPPED);
    for (int repeat = 0; repeat < 4; repeat++) {
      assertThat(TestAggregator.on(Engine.ES7).answer("{'it': " + request + "}", SHARD).get("it"))
          .isEqualTo(scanned.at("/f/it"));
    }
    assertThat(scanned.at("/f/it/buckets").size()).isGreaterThan(2);
  }

  @Test
  void aTableOfSteps_labelsAsASearchDoes() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int shift = random.nextInt(Long.SIZE);
      long[] values = random.longs(300).map(value -> value >> shift).sorted().toArray();
      long[] starts =
          IntStream.range(0, values.length)
              .filter(i -> i == 0 || random.nextInt(8) == 0)
              .mapToLong(i -> values[i])
              .distinct()
              .toArray();
      int[] labels = random.ints(starts.length, Steps.NONE, 5).toArray();
      long[] found = new long[values.length];
      new Steps(starts, labels, values[values.length - 1], random.nextInt(20_000))
          .label(values, values.length, 0, starts.length - 1, found);
      assertThat(found)
          .containsExactly(
              Arrays.stream(values)
                  .map(
                      value ->
                          labels[
                              (int) Arrays.stream(starts).filter(start -> start <= value).count()
                                  - 1])
                  .toArray());
    }
  }

  private static List<String> gapped(List<String> docs) {
    return docs.stream().flatMap(doc -> Stream.of(doc, "{}")).toList();
  }

  private static List<String> docs(long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, 5 * Block.SIZE)
        .mapToObj(
            i ->
                "{'at': %d, 'name': 'n%d', 'status': %s%s}"
                    .formatted(
                        1_774_400_000_000L + i * 90_000L + random.nextInt(900_000),
                        random.nextInt(10 * (int) seed),
                        random.ints(i % 3, 2, 6).map(n -> 100 * n).boxed().toList(),
                        i % 9 == 0 ? "" : ", 'size': " + random.nextGaussian()))
        .toList();
  }
}
