package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thing that is suggested.
 *
 * @param details what the response shows after the text. Do not modify
 */
public record SuggestOption(String text, float score, ObjectNode details) {
  static final Comparator<SuggestOption> BY_SCORE =
      (left, right) -> Float.compare(right.score, left.score);
  static final Comparator<SuggestOption> BY_TEXT = Comparator.comparing(SuggestOption::text);

  /** Makes one option of those that have the same text. */
  static Stream<SuggestOption> mergeEqual(
      List<SuggestOption> options, BinaryOperator<SuggestOption> merge) {
    return options.stream()
        .collect(Collectors.toMap(SuggestOption::text, option -> option, merge))
        .values()
        .stream();
  }
}
