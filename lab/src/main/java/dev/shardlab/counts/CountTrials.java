package dev.shardlab.counts;

import dev.shardlab.question.Outline;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The odds of lists by count, over layouts that are drawn from their counts. */
public final class CountTrials {
  /**
   * One list of a request.
   *
   * @param occurrences one for each bucket that it lies in
   */
  public record ModelledList(
      List<String> path, Outline outline, List<CountExperiment> occurrences) {}

  private CountTrials() {}

  /** There is at least one list. */
  public static Trials run(
      List<ModelledList> lists, int count, double tolerance, List<String> assumptions) {
    List<List<Truth>> truths =
        lists.stream()
            .map(list -> list.occurrences().stream().map(CountExperiment::truth).toList())
            .toList();
    List<List<Differences>> trials =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(
                trial -> {
                  List<List<Comparison>> compared =
                      IntStream.range(0, lists.size())
                          .mapToObj(
                              list ->
                                  IntStream.range(0, truths.get(list).size())
                                      .boxed()
                                      .flatMap(
                                          each ->
                                              truths
                                                  .get(list)
                                                  .get(each)
                                                  .compare(
                                                      lists
                                                          .get(list)
                                                          .occurrences()
                                                          .get(each)
                                                          .answerForOdds(trial))
                                                  .stream())
                                      .toList())
                          .toList();
                  return Stream.concat(
                          compared.stream(),
                          Stream.of(compared.stream().flatMap(List::stream).toList()))
                      .map(Differences::of)
                      .toList();
                })
            .toList();
    IntFunction<Odds> odds =
        column -> Odds.of(trials.stream().map(trial -> trial.get(column)).toList(), tolerance);
    CountExperiment first = lists.get(0).occurrences().get(0);
    return new Trials(
        first.setup(),
        count,
        first.layoutsDiffer(),
        odds.apply(lists.size()),
        IntStream.range(0, lists.size())
            .mapToObj(
                i -> new Trials.Part(lists.get(i).path(), lists.get(i).outline(), odds.apply(i)))
            .toList(),
        assumptions);
  }
}
