package dev.shardlab.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.TestLab;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.truth.Truth;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TrialSearchTest {
  private static final String SKETCHES =
      """
      places: {cardinality: {field: Dest, precision_threshold: 20}},
      slow: {percentiles: {field: FlightDelayMin, hdr: {number_of_significant_value_digits: 1}}},
      price: {percentiles: {field: AvgTicketPrice, tdigest: {compression: 10}}}""";

  /** One list is always whole, one sometimes, and one hardly ever. */
  private static final List<String> PARENTS =
      List.of(
          "date_histogram: {field: timestamp, fixed_interval: 7d}",
          "range: {field: AvgTicketPrice, ranges: [{key: a, to: 500}, {key: a, from: 500}]}",
          "filter: {range: {AvgTicketPrice: {gt: 300}}}",
          "terms: {field: Carrier}",
          "terms: {field: Origin, size: 2, shard_size: 9}",
          "terms: {field: Origin, size: 5, shard_size: 5}",
          "terms: {field: Carrier, size: 2, shard_size: 2, order: {places: desc}}",
          "sampler: {shard_size: 20}");

  @ParameterizedTest
  @EnumSource(names = {"ES7", "OS3"})
  void everyTrial_givesWhatTheWholeSearchGives(Engine engine) {
    try (Lab lab = TestLab.of(engine, "flights", 600, 4)) {
      Experiment experiment = lab.experiment("flights", WhatIf.AS_IT_IS, Layout.RANDOM);
      for (String parent : PARENTS) {
        Question question =
            TestLab.question("{by: {%s, aggs: {%s}}, %s}".formatted(parent, SKETCHES, SKETCHES));
        Truth truth = experiment.truth(question, experiment.together());
        TrialSearch search = new TrialSearch(experiment, question.body());
        for (int trial = 0; trial < 12; trial++) {
          TrialShards placement = experiment.place(trial);
          Results whole = experiment.search(experiment.parse(question.body()), placement).results();

          assertThat(truth.compare(search.results(placement)))
              .as(parent)
              .isEqualTo(truth.compare(whole));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          date_histogram: {field: t}            | {}                                            | true
          terms: {field: k}                     | {}                                            | true
          terms: {field: k, order: {n: desc}}   | {}                                            | false
          terms: {script: _score}               | {}                                            | false
          sampler: {}                           | {}                                            | false
          date_histogram: {field: t}            | {cumulative_cardinality: {buckets_path: n}}   | false
          date_histogram: {field: t}            | {derivative: {buckets_path: _count}}          | true
          """)
  void aDistinctCount_isComputedOnce_ifItDependsOnItsBucketAlone_andNothingReadsIt(
      String parent, String sibling, boolean once) {
    Question question =
        TestLab.question(
            "{by: {%s, aggs: {n: {cardinality: {field: u}}, other: %s}}}"
                .formatted(parent, sibling));

    assertThat(TrialSearch.reusableSketches(question.body(), true))
        .isEqualTo(once ? Set.of(List.of("by", "n")) : Set.of());
  }
}
