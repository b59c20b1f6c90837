package dev.shardlab.trial;

import static dev.shardlab.lab.TestLab.question;
import static dev.shardlab.lab.TestLab.whatIf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Measurement;
import dev.shardlab.lab.TestLab;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import dev.shardlab.truth.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TrialsTest {
  private static final Question MIXED =
      question(
          """
          {buyers: {terms: {field: customer, size: 4, shard_size: 5}, aggs: {
             cities: {cardinality: {field: city}}, most: {max: {field: total}}}},
           items: {nested: {path: items}, aggs: {sold: {terms: {field: items.product, size: 3, shard_size: 3}}}},
           people: {cardinality: {field: customer, precision_threshold: 10}}}""");
  private static final Question CITIES =
      question("{top: {terms: {field: city, size: 3, shard_size: 3}}}");
  private static final Lab LAB = TestLab.of(Engine.ES7, "orders", 800, 5);

  @AfterAll
  static void close() {
    LAB.close();
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void aLayoutByIds_givesWhatTheActorsGive(Engine engine) {
    try (Lab lab = TestLab.of(engine, "orders", 400, 3)) {
      lab.loader().reindex("orders", "spread", 7);
      Measurement actors = lab.measure("spread", MIXED, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE);
      Measurement direct =
          lab.measure("orders", MIXED, whatIf(7, "ids", null), Verdict.DEFAULT_TOLERANCE);
      assertThat(actors.setup()).isNull();
      assertThat(direct.setup()).isNotNull();
      assertThat(actors.verdict().isRight()).isFalse();
      assertThat(direct.aggregations()).isEqualTo(actors.aggregations());
    }
  }

  @Test
  void columnsLoadedWithoutShards_giveWhatTheActorsGive() {
    LAB.loader().loadColumns("columns", TestLab.data("orders", 800), 5, TestLab.yaml("{}"));
    assertThat(
            LAB.measure("columns", MIXED, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE)
                .aggregations())
        .isEqualTo(
            LAB.measure("orders", MIXED, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE)
                .aggregations());
  }

  @Test
  void aLayoutByRouting_putsDocumentsWhereTheClusterDoes_andLeavesDeletedOnesOut() {
    LAB.send("PUT", "/routed", "{\"settings\": {\"number_of_shards\": 3}}");
    for (int id = 0; id < 60; id++) {
      LAB.send(
          "PUT",
          "/routed/_doc/" + id + "?routing=" + id % 7,
          "{\"shop\": %d, \"item\": %d}".formatted(id % 7, id * id % 11));
    }
    LAB.send("DELETE", "/routed/_doc/8?routing=1", "");
    Question items = question("{top: {terms: {field: item, size: 2, shard_size: 2}}}");
    Measurement actors = LAB.measure("routed", items, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE);
    for (String layout : List.of("ids", "random", "routing:shop")) {
      Measurement direct =
          LAB.measure("routed", items, whatIf(null, layout, 2), Verdict.DEFAULT_TOLERANCE);
      assertThat(direct.matched()).isEqualTo(59);
      assertThat(direct.aggregations()).isEqualTo(actors.aggregations());
      assertThat(requireNonNull(direct.trials()).layoutsDiffer()).isFalse();
    }
  }

  @Test
  void aQueryOnTheIndex_findsItByAnAlias() {
    LAB.send("PUT", "/named", "{\"aliases\": {\"other-name\": {}}}");
    LAB.send("PUT", "/named/_doc/1?refresh", "{}");
    Question byAlias = question("{own: {filter: {term: {_index: other-name}}}}");
    Experiment experiment = LAB.experiment("named", whatIf(null, "random", 2), Layout.RANDOM);
    assertThat(
            experiment
                .search(experiment.parse(byAlias.body()), experiment.place(0))
                .results()
                .get("own"))
        .isInstanceOfSatisfying(Result.Single.class, own -> assertThat(own.docCount()).isOne());
  }

  /** Three 2s and two 1s, in two shards that each send one term; a tie goes to the 1s. */
  @Test
  void theShareOfRightLayouts_isTheOneThatCountingGives() {
    for (int id = 0; id < 5; id++) {
      LAB.send("PUT", "/tiny/_doc/" + id, "{\"n\": " + (id < 3 ? 2 : 1) + "}");
    }
    Question top = question("{top: {terms: {field: n, size: 1, shard_size: 1}}}");
    int right = 0;
    for (int layout = 0; layout < 32; layout++) {
      int twos = Integer.bitCount(layout & 7);
      int ones = Integer.bitCount(layout >> 3);
      right += (twos == 0 || twos > ones) && (twos == 3 || 3 - twos > 2 - ones) ? 1 : 0;
    }
    Rate measured = trials("tiny", top, whatIf(2, "random", 1_500)).whole().right();
    assertThat(right / 32.0).isBetween(measured.low(), measured.high());
    assertThat(measured.high() - measured.low()).isLessThan(0.06);
  }

  @Test
  void aSeed_givesTheSameTrialsOnAnyNumberOfThreads() {
    Experiment experiment = LAB.experiment("orders", WhatIf.AS_IT_IS, Layout.RANDOM);
    SearchRequest request = experiment.parse(MIXED.body());
    Truth truth = experiment.truth(MIXED, experiment.together());
    Function<TrialShards, Differences> trial =
        placement -> Differences.of(truth.compare(experiment.search(request, placement).results()));
    List<Differences> inTurn =
        IntStream.range(0, 20).mapToObj(experiment::place).map(trial).toList();
    assertThat(experiment.repeat("", 0, 20, trial)).isEqualTo(inTurn);
    assertThat(Set.copyOf(inTurn)).hasSizeGreaterThan(10);
  }

  @Test
  void eachAggregation_hasOddsOfItsOwn() {
    Map<String, Odds> parts =
        trials("orders", MIXED, whatIf(null, "random", 20)).parts().stream()
            .collect(Collectors.toMap(part -> String.join(">", part.path()), Trials.Part::odds));
    assertThat(parts)
        .hasEntrySatisfying("items", odds -> assertThat(odds.right().share()).isEqualTo(1));
    assertThat(parts)
        .hasEntrySatisfying("items>sold", odds -> assertThat(odds.right().share()).isLessThan(1));
  }

  @Test
  void routingByTheField_makesItsTermsExact() {
    assertThat(trials("orders", CITIES, whatIf(9, "random", 20)).whole().right().share())
        .isLessThan(0.5);
    assertThat(trials("orders", CITIES, whatIf(9, "routing:city", 2)).whole().right().share())
        .isEqualTo(1);
  }

  @Test
  void anIndexForEachMonth_holdsThatMonthsDocuments() {
    Measurement measured =
        LAB.measure(
            "orders",
            question(
                "{indices: {terms: {field: _index, order: {_key: asc}}}, months: {date_histogram: {field: ordered_at, calendar_interval: month, format: \"'orders-'uuuu.MM\"}}}"),
            whatIf(2, "monthly:ordered_at", null),
            Verdict.DEFAULT_TOLERANCE);
    List<List<String>> lists =
        measured.aggregations().stream()
            .map(
                list ->
                    ((Comparison.Buckets) list)
                        .reported().stream()
                            .map(row -> row.key() + row.count().reported())
                            .toList())
            .toList();
    assertThat(lists.get(0)).hasSizeGreaterThan(2).isEqualTo(lists.get(1));
    assertThat(measured.shards()).isEqualTo(2 * lists.get(0).size());
  }

  @Test
  void oneShard_isInexactOnlyWhereItIsSliced() {
    BiFunction<Engine, Integer, Verdict> verdict =
        (engine, cores) ->
            LAB.measure(
                    "orders",
                    question("{top: {terms: {field: customer, shard_size: 10}}}"),
                    new WhatIf(engine, 1, null, 8, cores, null, null),
                    Verdict.DEFAULT_TOLERANCE)
                .verdict();
    assertThat(verdict.apply(Engine.OS3, 8).isRight()).isFalse();
    assertThat(verdict.apply(Engine.OS3, 2).isRight()).isTrue();
    assertThat(verdict.apply(Engine.ES7, 8).isRight()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "routing:nothing, has no values",
    "routing:total, strings or whole numbers",
    "routing:items.product, several values",
    "daily:city, must be a date",
    "daily, unknown layout",
    "ids:city, unknown layout"
  })
  void anImpossibleLayout_isRefused(String layout, String reason) {
    assertThatThrownBy(
            () -> LAB.measure("orders", CITIES, whatIf(2, layout, 1), Verdict.DEFAULT_TOLERANCE))
        .hasMessageContaining(reason);
  }

  private static Trials trials(String index, Question question, WhatIf whatIf) {
    return requireNonNull(LAB.measure(index, question, whatIf, Verdict.DEFAULT_TOLERANCE).trials());
  }
}
