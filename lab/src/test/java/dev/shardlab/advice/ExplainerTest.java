package dev.shardlab.advice;

import static dev.shardlab.lab.TestLab.question;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.TestLab;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainerTest {
  private static final Question NESTED =
      question(
          "{carriers: {terms: {field: Carrier}, aggs: {top: {terms: {field: Dest, size: 3, shard_size: 3}}}}}");
  private static final Lab LAB = TestLab.of(Engine.ES7, "flights", 1_200, 4);

  @AfterAll
  static void close() {
    LAB.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ES7", "OS3"})
  void whatTheShardsSend_addsUpToTheAnswer(Engine engine) {
    Question origins = question("{top: {terms: {field: Origin, min_doc_count: 3}}}");
    WhatIf whatIf = new WhatIf(engine, null, null, 4, 8, null, null);
    Comparison.Buckets list =
        (Comparison.Buckets)
            LAB.measure("flights", origins, whatIf, Verdict.DEFAULT_TOLERANCE)
                .aggregations()
                .get(0);
    assertAgrees(
        list,
        LAB.explain("flights", origins, whatIf, new Explainer.Subject(null, List.of(), List.of())));
    assertThat(list.missing()).isNotEmpty();
  }

  @Test
  void anInnerList_isExplainedInsideOneBucket() {
    Comparison.Row carrier =
        ((Comparison.Buckets)
                LAB.measure("flights", NESTED, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE)
                    .aggregations()
                    .get(0))
            .reported()
            .get(1);
    List<TermExplanation> explained = explain("top", List.of(carrier.key()), List.of());
    assertAgrees((Comparison.Buckets) carrier.children().get(0), explained);
    assertThat(explained.stream().flatMap(term -> term.shards().stream()))
        .allSatisfy(
            shard -> assertThat(shard.lost()).isEqualTo(shard.rank() > 3 ? shard.count() : 0))
        .anySatisfy(shard -> assertThat(shard.lost()).isPositive());
  }

  @Test
  void aQuestionThatCannotBeAnswered_isRefused() {
    assertThatThrownBy(() -> explain("top", List.of(), List.of())).hasMessageContaining("--in KEY");
    assertThatThrownBy(() -> explain("top", List.of("none"), List.of()))
        .hasMessageContaining("no terms in a bucket [none]");
    assertThatThrownBy(() -> explain("carriers", List.of("x"), List.of()))
        .hasMessageContaining("no list above");
    assertThatThrownBy(() -> explain("tpo", List.of(), List.of()))
        .hasMessageContaining("one of carriers, carriers>top");
    assertThatThrownBy(() -> explain("carriers", List.of(), List.of("air")))
        .hasMessageContaining("has no key")
        .hasMessageContaining("did you mean");
  }

  private static List<TermExplanation> explain(
      String aggregation, List<String> parents, List<String> keys) {
    return LAB.explain(
        "flights", NESTED, WhatIf.AS_IT_IS, new Explainer.Subject(aggregation, parents, keys));
  }

  private static void assertAgrees(Comparison.Buckets list, List<TermExplanation> explained) {
    assertThat(explained).hasSize(list.reported().size() + list.missing().size());
    for (TermExplanation term : explained) {
      Comparison.Row row =
          Stream.concat(list.reported().stream(), list.missing().stream())
              .filter(candidate -> candidate.key().equals(term.key()))
              .findFirst()
              .orElseThrow();
      assertThat((double) term.trueCount()).isEqualTo(row.count().truth());
      assertThat(term.trueRank()).isEqualTo(row.trueRank());
      assertThat(term.reportedRank()).isEqualTo(list.reported().indexOf(row) + 1);
      if (term.reportedRank() > 0) {
        assertThat((double) term.sentCount()).isEqualTo(row.count().reported());
      }
    }
  }
}
