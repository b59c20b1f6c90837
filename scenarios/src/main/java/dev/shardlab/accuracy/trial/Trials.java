package dev.shardlab.accuracy.trial;

import dev.shardlab.accuracy.Comparison;
import dev.shardlab.accuracy.Outline;
import dev.shardlab.accuracy.Question;
import dev.shardlab.accuracy.Truth;
import dev.shardlab.accuracy.Verdict;
import dev.shardlab.search.SearchRequest;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What came of repeating one measurement over fresh layouts.
 *
 * @param layoutsDiffer false if ids or routing decide every document's shard, so that only the
 *     chance in sketches differs between the trials
 * @param parts every aggregation at any depth, parents first
 */
public record Trials(Setup setup, int count, boolean layoutsDiffer, Odds whole, List<Part> parts) {
  /**
   * One aggregation's own keys and values, without those of the aggregations inside it.
   *
   * @param path the names that lead to it, its own last
   */
  public record Part(List<String> path, Outline outline, Odds odds) {}

  public static Trials run(Experiment experiment, Question question, int count) {
    Truth truth = experiment.truth(question, experiment.together());
    SearchRequest request = experiment.parse(question.body());
    List<Map.Entry<List<String>, Outline>> outlines =
        List.copyOf(Outline.byPath(question.outlines()).entrySet());
    List<List<Verdict>> verdicts =
        experiment.repeat(
            "Trying layouts",
            0,
            count,
            placement -> {
              List<Comparison> compared =
                  truth.compare(experiment.search(request, placement).results());
              return Stream.concat(
                      outlines.stream()
                          .map(part -> Comparisons.verdictAt(compared, part.getKey(), row -> true)),
                      Stream.of(Verdict.of(compared)))
                  .toList();
            });
    IntFunction<Odds> odds =
        column -> Odds.of(verdicts.stream().map(trial -> trial.get(column)).toList());
    return new Trials(
        experiment.setup(),
        count,
        experiment.layoutsDiffer(),
        odds.apply(outlines.size()),
        IntStream.range(0, outlines.size())
            .mapToObj(
                i -> new Part(outlines.get(i).getKey(), outlines.get(i).getValue(), odds.apply(i)))
            .toList());
  }
}
