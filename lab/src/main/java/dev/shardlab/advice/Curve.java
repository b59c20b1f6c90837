package dev.shardlab.advice;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.question.Question;
import dev.shardlab.trial.Experiment;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The way from a request's own setting to the advised one, as searches to sweep over. */
public final class Curve {
  private static final int STEPS = 7;

  private Curve() {}

  /** By the setting's value: the item's aggregation alone, with the rest of the advice applied. */
  public static SortedMap<Long, Question> searches(
      Experiment experiment, Question question, Advice advice, Advice.Item item) {
    AccuracySetting setting =
        AccuracySetting.allOf(question, experiment.parse(question.body()).aggregations()).stream()
            .filter(one -> one.path().equals(item.path()))
            .findFirst()
            .orElseThrow();
    LongStream between =
        LongStream.of(setting.candidates(item.advised()))
            .filter(value -> value > item.current() && value <= item.advised());
    long[] values = LongStream.concat(LongStream.of(item.current()), between).toArray();
    ObjectNode alone = SearchBodies.isolate(advice.request(), item.path(), item.outline());
    SortedMap<Long, Question> searches = new TreeMap<>();
    IntStream.rangeClosed(0, STEPS)
        .mapToLong(step -> values[(int) ((values.length - 1L) * step / STEPS)])
        .forEach(
            value ->
                searches.put(
                    value, new Question(question.source().with(setting.set(alone, value)))));
    return searches;
  }
}
