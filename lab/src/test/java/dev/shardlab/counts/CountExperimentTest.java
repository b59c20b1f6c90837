package dev.shardlab.counts;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Progress;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.TestLab;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.Trials;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.JDKRandomGenerator;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts that are drawn from counts must fare as those of the documents do. */
class CountExperimentTest {
  private static final int TRIALS = 300;

  /** Two rates of so many trials differ by more than this about once in ten thousand times. */
  private static final double NOISE = 3.9 * Math.sqrt(0.5 / TRIALS);

  @ParameterizedTest
  @CsvSource({"ES7, 2, 0.6, 12", "ES8, 2, 1.0, 7", "OS3, 8, 0.8, 32", "OS2, 2, 0.3, 90"})
  void theOdds_andTheNeeds_areThoseOfTheDocuments(
      Engine engine, int cores, double skew, int shardSize) {
    Question question =
        TestLab.question("{top: {terms: {field: k, size: 5, shard_size: " + shardSize + "}}}");
    try (Lab lab =
        new Lab(ClusterOptions.defaults().withEngine(engine).withCores(cores), Progress.SILENT)) {
      Random random = new Random(1);
      fill(lab, "logs-1", 2, skew, random);
      fill(lab, "logs-2", 5, skew, random);
      Experiment documents = lab.experiment("logs-*", WhatIf.AS_IT_IS, Layout.RANDOM);
      CountExperiment counts = requireNonNull(CorpusCounts.of(documents, question.body()));

      Odds expected = Trials.run(documents, question, TRIALS, 0.01).whole();
      Odds drawn =
          CountTrials.run(
                  List.of(
                      new CountTrials.ModelledList(
                          List.of("top"), question.outlines().get(0), List.of(counts))),
                  TRIALS,
                  0.01,
                  List.of())
              .whole();

      assertThat(expected.right().share()).as("a case that tells models apart").isBetween(0.1, 0.9);
      assertThat(drawn.right().share()).isCloseTo(expected.right().share(), within(NOISE));
      assertThat(drawn.rightKeys().share()).isCloseTo(expected.rightKeys().share(), within(NOISE));
      assertThat(
              IntStream.range(0, TRIALS).filter(trial -> counts.need(trial) <= shardSize).count()
                  / (double) TRIALS)
          .isCloseTo(expected.right().share(), within(NOISE));
    }
  }

  @ParameterizedTest
  @CsvSource({"3, 7", "200, 5", "5000, 4", "10000000000, 50"})
  void aDraw_keepsEveryDocument_andHasTheBinomialsMeanAndVariance(long documents, int shards) {
    Multinomial spread = new Multinomial(shards, 1, new SplittableRandom(1));
    SummaryStatistics last = new SummaryStatistics();
    for (int draw = 0; draw < 20_000; draw++) {
      assertThat(
              IntStream.range(0, spread.draw(documents))
                  .mapToLong(i -> spread.count(spread.filled(i)))
                  .sum())
          .isEqualTo(documents);
      last.addValue((double) spread.count(shards - 1));
    }

    double variance = (double) documents / shards * (1 - 1.0 / shards);
    assertThat(last.getMean())
        .isCloseTo((double) documents / shards, within(0.03 * Math.sqrt(variance)));
    assertThat(last.getVariance()).isCloseTo(variance, within(0.05 * variance));
  }

  @Test
  void documentsThatAreRouted_orHaveSeveralValues_areNotDrawnFromCounts() {
    try (Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT)) {
      lab.send("POST", "/routed/_doc?refresh&routing=a", "{\"k\": 1}");
      lab.send("POST", "/several/_doc?refresh", "{\"k\": [1, 2]}");
      lab.send("POST", "/plain/_doc?refresh", "{\"k\": 1}");

      assertThat(List.of("routed", "several", "plain"))
          .filteredOn(
              index ->
                  CorpusCounts.of(
                          lab.experiment(index, WhatIf.AS_IT_IS, Layout.RANDOM),
                          TestLab.question("{t: {terms: {field: k}}}").body())
                      != null)
          .containsExactly("plain");
    }
  }

  @Test
  void leavingOutTheRareTerms_andTheReduceOfRightLists_keepsTheOdds() {
    Question question = TestLab.question("{top: {terms: {field: k, size: 4, shard_size: 4}}}");
    try (Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT)) {
      fill(lab, "logs", 4, 1.0, new Random(1));
      Experiment documents = lab.experiment("logs", WhatIf.AS_IT_IS, Layout.RANDOM);
      CountExperiment leaders = requireNonNull(CorpusCounts.ofLeaders(documents, question.body()));
      Truth truth = leaders.truth();
      List<Differences> trials =
          IntStream.range(0, TRIALS)
              .mapToObj(trial -> Differences.of(truth.compare(leaders.answerForOdds(trial))))
              .toList();
      double expected = Trials.run(documents, question, TRIALS, 0.01).whole().right().share();

      assertThat(leaders.counts().isComplete()).isFalse();
      assertThat(expected).as("a case that tells models apart").isBetween(0.1, 0.9);
      assertThat(Odds.of(trials, 0.01).right().share()).isCloseTo(expected, within(NOISE));
      assertThat(trials)
          .isEqualTo(
              IntStream.range(0, TRIALS)
                  .mapToObj(trial -> Differences.of(truth.compare(leaders.answer(trial))))
                  .toList());
    }
  }

  private static void fill(Lab lab, String index, int shards, double skew, Random random) {
    lab.send("PUT", "/" + index, "{\"settings\": {\"number_of_shards\": " + shards + "}}");
    ZipfDistribution terms =
        new ZipfDistribution(new JDKRandomGenerator(random.nextInt()), 300, skew);
    lab.send(
        "POST",
        "/" + index + "/_bulk?refresh",
        IntStream.range(0, 3_000)
            .mapToObj(n -> "{\"index\": {}}\n{\"k\": " + terms.sample() + "}\n")
            .collect(Collectors.joining()));
  }
}
