package dev.shardlab.trial;

import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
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
 * @param parts every aggregation that was tried, at any depth, parents first
 * @param assumptions sentences on what trials without documents take for granted
 */
public record Trials(
    ImaginedCluster setup,
    int count,
    boolean layoutsDiffer,
    Odds whole,
    List<Part> parts,
    List<String> assumptions) {
  /**
   * One aggregation's own keys and values, without those of the aggregations inside it.
   *
   * @param path the names that lead to it, its own last
   */
  public record Part(List<String> path, Outline outline, Odds odds) {}

  public static Trials run(Experiment experiment, Question question, int count, double tolerance) {
    Truth truth = experiment.truth(question, experiment.together());
    TrialSearch search = new TrialSearch(experiment, question.body());
    List<Map.Entry<List<String>, Outline>> outlines =
        List.copyOf(Outline.byPath(question.outlines()).entrySet());
    List<List<Differences>> differences =
        experiment.repeat(
            "Making trials",
            0,
            count,
            placement -> {
              List<Comparison> compared = truth.compare(search.results(placement));
              return Stream.concat(
                      outlines.stream()
                          .map(part -> differencesOf(part.getKey(), part.getValue(), compared)),
                      Stream.of(Differences.of(compared)))
                  .toList();
            });
    IntFunction<Odds> odds =
        column -> Odds.of(differences.stream().map(trial -> trial.get(column)).toList(), tolerance);
    return new Trials(
        experiment.setup(),
        count,
        experiment.layoutsDiffer(),
        odds.apply(outlines.size()),
        IntStream.range(0, outlines.size())
            .mapToObj(
                i -> new Part(outlines.get(i).getKey(), outlines.get(i).getValue(), odds.apply(i)))
            .toList(),
        List.of());
  }

  /** A pipeline that drops buckets is judged by the buckets that its parent is left with. */
  private static Differences differencesOf(
      List<String> path, Outline outline, List<Comparison> answer) {
    if (!outline.dropsBuckets()) {
      return Comparisons.differencesAt(answer, path, row -> true);
    }
    return Comparisons.differencesAt(answer, path.subList(0, path.size() - 1), row -> true)
        .ofKeysAndOrder();
  }
}
