package dev.shardlab.truth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TruthTest {
  private static final List<Outline> TOP =
      List.of(new Outline("top", "terms", Json.object(), List.of()));

  @Test
  void rightBucketsInTheWrongOrder_areWrong() {
    Differences verdict =
        Differences.of(
            truth(Cut.NOTHING, bucket("a", 2), bucket("b", 2))
                .compare(list(Cut.NOTHING, bucket("b", 2), bucket("a", 2))));
    assertThat(List.of(verdict.hasRightKeys(), verdict.hasRightOrder(), verdict.isRight()))
        .containsExactly(true, false, false);
  }

  @Test
  void longTail_isFinishedOnlyWhereItIsNeededAndOnlyOnce() {
    AtomicInteger finished = new AtomicInteger();
    List<Object> keys = IntStream.range(0, 100_000).<Object>mapToObj(index -> "k" + index).toList();
    Truth truth =
        truth(
            new Cut(
                keys,
                index -> {
                  finished.incrementAndGet();
                  return bucket("k" + index, index < 70_000 ? 2 : 1);
                }),
            bucket("a", 9),
            bucket("b", 2));
    for (int trial = 0; trial < 100; trial++) {
      Comparison.Buckets list =
          (Comparison.Buckets)
              truth.compare(list(Cut.NOTHING, bucket("a", 9), bucket("k80000", 1))).get(0);
      assertThat(list.tie())
          .isEqualTo(new Comparison.Tie(2, 2, 70_002, List.of("b", "k0", "k1", "k2", "k3")));
      assertThat(list.intruders()).extracting(Comparison.Row::trueRank).containsExactly(80_003);
    }
    assertThat(finished.get()).isLessThan(30);
  }

  @Test
  void countBeyondItsBound_isCounted() {
    Bucket promised =
        new Bucket("a", "a", 5, Json.object().put("doc_count_error_upper_bound", 3), Results.NONE);
    assertThat(
            Differences.of(truth(Cut.NOTHING, bucket("a", 8)).compare(list(Cut.NOTHING, promised)))
                .boundsExceeded())
        .isZero();
    assertThat(
            Differences.of(truth(Cut.NOTHING, bucket("a", 9)).compare(list(Cut.NOTHING, promised)))
                .boundsExceeded())
        .isOne();
  }

  @Test
  void roundingIsNoError_butOneInATrillionDocumentsIs() {
    assertThat(new Value("sum", 0.1 + 0.2, 0.3).isRight()).isTrue();
    assertThat(new Value("avg", Double.NaN, Double.NaN).isRight()).isTrue();
    assertThat(new Value("avg", Double.NaN, 1).isRight()).isFalse();
    assertThat(new Value("count", 1e12 - 1, 1e12).isRight()).isFalse();
  }

  @Test
  void bucketThatASelectorDropsFromTheTruth_stillHasItsTrueCount() {
    Truth truth =
        new Truth(
            TOP,
            list(Cut.NOTHING, bucket("b", 8)),
            list(Cut.NOTHING, bucket("b", 8), bucket("a", 6)));
    Comparison.Buckets list =
        (Comparison.Buckets) truth.compare(list(Cut.NOTHING, bucket("a", 5))).get(0);
    assertThat(list.intruders())
        .extracting(Comparison.Row::count)
        .containsExactly(new Value("doc_count", 5, 6));
    assertThat(list.missing()).extracting(Comparison.Row::key).containsExactly("b");
  }

  @Test
  void rightMaximumInTheWrongBucket_isWrong() {
    Function<String, Results> best =
        key ->
            Results.NONE.plus(
                "top",
                new Result.Metric(
                    "bucket_metric_value",
                    Json.object().set("keys", Json.array().add(key)),
                    Map.of("value", 1.0)));
    Truth truth = new Truth(TOP, best.apply("a"), best.apply("a"));
    assertThat(Differences.of(truth.compare(best.apply("a"))).isRight()).isTrue();
    assertThat(Differences.of(truth.compare(best.apply("b"))).isRight()).isFalse();
  }

  private static Bucket bucket(String key, long count) {
    return new Bucket(key, key, count, Json.object(), Results.NONE);
  }

  private static Results list(Cut cut, Bucket... buckets) {
    return Results.NONE.plus(
        "top", new Result.Buckets("sterms", Json.object(), List.of(buckets), false, cut));
  }

  private static Truth truth(Cut cut, Bucket... buckets) {
    return new Truth(TOP, list(cut, buckets), list(cut, buckets));
  }
}
