package dev.shardlab.advice;

import static dev.shardlab.lab.TestLab.question;
import static dev.shardlab.lab.TestLab.whatIf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.advice.Advice.Finding;
import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.TestLab;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.Trials;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviserTest {
  private static final AccuracyTarget NINE_IN_TEN = new AccuracyTarget(0.9, 0.01);
  private static final int TRIALS = 60;
  private static final Lab LAB = TestLab.of(Engine.ES7, "flights", 1_200, 4);

  @AfterAll
  static void close() {
    LAB.close();
  }

  @Test
  void theAdvisedShardSize_isTheSmallestThatPassesOnTheSameLayouts() {
    Advice advice = advise("{top: {terms: {field: Dest, size: 8, shard_size: 8}}}");
    Advice.Item item = advice.items().get(0);
    int allowed = NINE_IN_TEN.allowedFailures(TRIALS);
    assertThat(item.finding()).isEqualTo(Finding.RAISE);
    assertThat(failures(item.advised())).isLessThanOrEqualTo(allowed);
    assertThat(failures(item.advised() - 1)).isGreaterThan(allowed);
    assertThat(item.remedies().get(1).met())
        .isEqualTo(new Rate(TRIALS - failures(item.advised()), TRIALS));
    assertThat(advice.request().at("/aggs/top/terms").toString())
        .isEqualTo("{\"field\":\"Dest\",\"size\":8,\"shard_size\":" + item.advised() + "}");
    assertThat(AdviceJson.of(advice).at("/advice/top/shard_size").asLong())
        .isEqualTo(item.advised());
  }

  @Test
  void theOtherRemedies_areTriedAndCosted() {
    Map<Remedy.Kind, Remedy> remedies =
        advise("{top: {terms: {field: Dest, size: 8, shard_size: 8}}}")
            .items()
            .get(0)
            .remedies()
            .stream()
            .collect(Collectors.toMap(Remedy::kind, remedy -> remedy));
    Function<Remedy.Kind, Cost> cost =
        kind -> requireNonNull(requireNonNull(remedies.get(kind)).cost());
    assertThat(remedies).containsOnlyKeys(Remedy.Kind.values());
    assertThat(cost.apply(Remedy.Kind.AS_WRITTEN).buckets()).isEqualTo(4 * 8);
    assertThat(cost.apply(Remedy.Kind.ONE_SHARD).buckets()).isEqualTo(8);
    assertThat(cost.apply(Remedy.Kind.FULL_SIZE).bytes())
        .isGreaterThan(cost.apply(Remedy.Kind.SETTING).bytes());
    assertThat(cost.apply(Remedy.Kind.EXACT_REDUCE).rounds()).isGreaterThan(1);
  }

  @Test
  void aRequestThatIsGoodEnough_isLeftAlone() {
    Advice advice = advise("{top: {terms: {field: Carrier}}}");
    assertThat(advice.items().get(0).finding()).isEqualTo(Finding.ENOUGH);
    assertThat(advice.request().findValue("shard_size")).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{mean: desc}", "{_count: asc}"})
  void anOrderWithoutABound_needsEveryTerm(String order) {
    Advice advice =
        advise(
            "{top: {terms: {field: Origin, order: %s}, aggs: {mean: {avg: {field: AvgTicketPrice}}}}}"
                .formatted(order));
    assertThat(advice.items().get(0).finding()).isEqualTo(Finding.EVERY_TERM);
    assertThat(advice.items().get(0).advised()).isEqualTo(advice.items().get(0).terms());
    assertThat(odds(advice.request(), 20).right().share()).isEqualTo(1);
  }

  @Test
  void aShardsOwnMinimum_cannotBeMendedByShardSize() {
    assertThat(
            advise("{top: {terms: {field: Origin, min_doc_count: 4, shard_min_doc_count: 4}}}")
                .items()
                .get(0)
                .finding())
        .isEqualTo(Finding.UNREACHABLE);
  }

  @Test
  void aggregationsAtEveryDepth_getSettingsThatWork() {
    Advice advice =
        advise(
            """
            {all: {filter: {match_all: {}}, aggs: {carriers: {terms: {field: Carrier}, aggs: {
              top: {terms: {field: Dest, size: 2, shard_size: 2}},
              origins: {cardinality: {field: Origin, precision_threshold: 1}},
              price: {percentiles: {field: AvgTicketPrice, percents: [50], tdigest: {compression: 1}}}}}}}}""");
    assertThat(advice.items().stream().map(item -> item.setting() + " " + item.finding()))
        .containsExactly(
            "shard_size enough",
            "shard_size raise",
            "precision_threshold raise",
            "compression raise");
    Odds odds = odds(advice.request(), 30);
    assertThat(odds.rightOrder().share()).isGreaterThan(0.8);
    assertThat(odds.medianError().value()).isLessThanOrEqualTo(0.01);
    assertThat(requireNonNull(advice.whole()).share()).isGreaterThan(0.7);
  }

  @Test
  void aSketchThatOrdersAList_getsItsHighestSetting() {
    Advice advice =
        advise(
            "{top: {terms: {field: Carrier, order: {places: desc}}, aggs: {places: {cardinality: {field: Dest, precision_threshold: 1}}}}}");
    assertThat(advice.request().findPath("precision_threshold").asInt()).isGreaterThan(20_000);
    assertThat(odds(advice.request(), 5).right().share()).isEqualTo(1);
  }

  @Test
  void theBucketsCounted_areExactlyWhatTheLimitMustAllow() {
    String aggs =
        "{days: {date_histogram: {field: timestamp, fixed_interval: 1d}, aggs: {late: {filter: {match_all: {}}, aggs: {by: {terms: {field: Carrier}}}}}}}";
    LongFunction<Advice> under =
        limit -> {
          LAB.send(
              "PUT",
              "/_cluster/settings",
              "{\"transient\": {\"search.max_buckets\": " + limit + "}}");
          return advise(aggs);
        };
    try {
      long needed = requireNonNull(under.apply(50).overflow()).needed();
      assertThat(under.apply(needed - 1).overflow()).isNotNull();
      assertThat(under.apply(needed).overflow()).isNull();
    } finally {
      LAB.send("PUT", "/_cluster/settings", "{\"transient\": {\"search.max_buckets\": null}}");
    }
  }

  @Test
  void underSlices_theAssumptionIsStated_andOneShardIsNoRemedy() {
    Advice advice =
        LAB.advise(
            "flights",
            question("{top: {terms: {field: Origin}}}"),
            new WhatIf(Engine.OS3, null, null, 6, 8, null, 30),
            NINE_IN_TEN);
    assertThat(advice.assumptions().get(0)).contains("8 cores", "6 segments", "4 slices");
    assertThat(advice.items().get(0).remedies())
        .filteredOn(remedy -> remedy.kind() == Remedy.Kind.ONE_SHARD)
        .extracting(Remedy::met)
        .containsExactly(new Rate(0, 1));
  }

  @Test
  void galloping_findsTheLowestPassingRung() {
    for (int start = 0; start < 40; start += 13) {
      for (int need = 0; need <= 41; need++) {
        int lowest = need;
        assertThat(LowestPassingValue.lowestPassing(start, 40, step -> step >= lowest))
            .isEqualTo(Math.min(40, Math.max(start, need)));
      }
    }
  }

  @Test
  void digestTrials_stopEarlyOnACleanRecord_unlessTheirNumberIsGiven() {
    Question question =
        question(
            "{most: {percentiles: {field: AvgTicketPrice, percents: [99]}}, places: {cardinality: {field: Dest}}}");
    AccuracyTarget loose = new AccuracyTarget(0.99, 0.2);
    Advice early = LAB.advise("flights", question, whatIf(null, "random", null), loose);
    Advice given = LAB.advise("flights", question, whatIf(null, "random", 700), loose);

    assertThat(early.items().get(0).remedies())
        .extracting(Remedy::met)
        .containsOnly(new Rate(500, 500));
    assertThat(early.whole()).isEqualTo(new Rate(500, 500));
    assertThat(given.items().get(0).remedies())
        .extracting(Remedy::met)
        .containsOnly(new Rate(700, 700));
  }

  @ParameterizedTest
  @CsvSource({"0.99, 2000", "0.99, 1100", "0.99, 299", "0.95, 2000", "0.8, 600"})
  void aSettingJustShortOfTheTarget_passesOneTimeInTwentyAtMost_withEveryEarlyLook(
      double confidence, int trials) {
    AccuracyTarget target = new AccuracyTarget(confidence, 0.01);
    Map<Integer, Integer> looks = new HashMap<>(target.earlyAllowedFailures(trials));
    looks.put(trials, target.allowedFailures(trials));
    double[] chanceOfFailures = new double[trials + 1];
    chanceOfFailures[0] = 1;
    double passes = 0;
    for (int made = 1; made <= trials; made++) {
      for (int failures = made; failures >= 0; failures--) {
        chanceOfFailures[failures] *= confidence;
        chanceOfFailures[failures] +=
            failures == 0 ? 0 : chanceOfFailures[failures - 1] * (1 - confidence);
      }
      for (int failures = looks.getOrDefault(made, -1); failures >= 0; failures--) {
        passes += chanceOfFailures[failures];
        chanceOfFailures[failures] = 0;
      }
    }

    assertThat(passes).isBetween(0.02, 0.05);
  }

  private static Advice advise(String aggs) {
    return LAB.advise("flights", question(aggs), whatIf(null, "random", TRIALS), NINE_IN_TEN);
  }

  private static int failures(long shardSize) {
    JsonNode search =
        question("{top: {terms: {field: Dest, size: 8, shard_size: %d}}}".formatted(shardSize))
            .body();
    return TRIALS - odds(search, TRIALS).right().count();
  }

  private static Odds odds(JsonNode search, int trials) {
    Question question = new Question(TestLab.yaml(search.toString()));
    return Trials.run(
            LAB.experiment("flights", WhatIf.AS_IT_IS, Layout.RANDOM),
            question,
            trials,
            Verdict.DEFAULT_TOLERANCE)
        .whole();
  }
}
