package dev.shardlab.audit;

import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.truth.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why one search is wrong, and what its tool offers against that.
 *
 * @param causes a sentence for each aggregation that is at fault
 * @param fixed the verdict with the fixes in place; null if none is a cure that could be tried
 */
public record Diagnosis(
    List<String> causes, List<AccuracyControl.Fix> fixes, Verdict.@Nullable Kind fixed) {
  static final Diagnosis NONE = new Diagnosis(List.of(), List.of(), null);

  Diagnosis plus(Diagnosis other) {
    Verdict.Kind both =
        Stream.of(fixed, other.fixed)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new Diagnosis(
        Stream.concat(causes.stream(), other.causes.stream()).distinct().toList(),
        Stream.concat(fixes.stream(), other.fixes.stream()).toList(),
        both);
  }

  public List<String> fixTexts() {
    return fixes.stream().map(AccuracyControl.Fix::text).distinct().toList();
  }
}
