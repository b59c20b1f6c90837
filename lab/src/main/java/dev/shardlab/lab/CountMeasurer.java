package dev.shardlab.lab;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.counts.CountTrials;
import dev.shardlab.inplace.ClusterCounts;
import dev.shardlab.inplace.InPlaceTruth;
import dev.shardlab.inplace.SearchSession;
import dev.shardlab.input.Place;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Trials;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Trials of a real cluster's lists by count, drawn from its term counts. */
record CountMeasurer(
    SearchSession session, InPlaceTruth found, WhatIf whatIf, ClusterOptions options) {
  /**
   * @param real the cluster's own answer, which stays unless other shards or slices are asked for
   */
  Measurement measure(Measurement real) {
    ImaginedCluster setup = ClusterCounts.setupOf(session, whatIf, options);
    ClusterCounts counts = new ClusterCounts(session, setup);
    List<CountTrials.ModelledList> lists = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    Outline.byPath(session.question().outlines())
        .keySet()
        .forEach(
            path -> {
              CountTrials.ModelledList list = counts.forOdds(path, found);
              if (list != null) {
                lists.add(list);
              } else {
                leftOut.add(String.join(">", path));
              }
            });
    List<String> assumptions = new ArrayList<>(counts.assumptions());
    if (lists.isEmpty() || (!whatIf.changesNothing() && !leftOut.isEmpty())) {
      assumptions.add(
          "Trials of "
              + Words.some(leftOut)
              + " take the documents (--copy): term counts give only those of lists by descending count.");
      throw Place.of(session.cluster().nameOf(session.target()))
          .error(String.join(" ", assumptions));
    }
    if (!leftOut.isEmpty()) {
      assumptions.add(
          "They cover the keys and counts of lists by descending count. Those of "
              + Words.some(leftOut)
              + " take the documents (--copy).");
    }
    Trials trials =
        whatIf.trials() == null
            ? null
            : CountTrials.run(lists, whatIf.trials(), real.tolerance(), assumptions);
    if (whatIf.changesNothing()) {
      return real.with(null, null, trials);
    }
    assumptions.forEach(session.cluster()::note);
    List<Comparison> compared =
        lists.stream()
            .map(list -> list.occurrences().get(0))
            .flatMap(list -> list.truth().compare(list.answer(0)).stream())
            .toList();
    Differences differences = Differences.of(compared);
    String doubt =
        lists.stream().allMatch(list -> list.occurrences().get(0).coversShardSize())
            ? null
            : "The rarest terms were not counted.";
    return new Measurement(
        real.engine(),
        setup.shards().stream().mapToInt(Integer::intValue).sum(),
        real.matched(),
        compared,
        differences,
        real.tolerance(),
        Verdict.of(differences, real.tolerance(), doubt),
        real.causes(),
        true,
        setup,
        null,
        trials);
  }
}
