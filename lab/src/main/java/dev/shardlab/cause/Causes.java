package dev.shardlab.cause;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.truth.Comparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * What was found to explain an answer.
 *
 * @param notLookedFor the kinds whose searches were refused
 */
public record Causes(List<Cause> found, List<Cause.Kind> notLookedFor) {
  public static final Causes NONE = new Causes(List.of(), List.of());

  /**
   * An answer and what is known about it.
   *
   * @param matched how many documents its query finds
   */
  public record Subject(
      Question question,
      SearchRequest request,
      Results answer,
      List<Comparison> compared,
      long matched) {}

  private record Finder(Supplier<List<Cause>> search, List<Cause.Kind> kinds) {}

  /**
   * @param known those that the search itself has shown
   */
  public static Causes find(Subject subject, Indices indices, List<Cause> known) {
    List<PlacedAggregation> aggregations =
        PlacedAggregation.allOf(subject.question(), subject.request());
    CountingSearch counts = new CountingSearch(indices, subject.question());
    MappingCauses mappings = new MappingCauses(indices, counts, subject.request());
    BucketCauses buckets = new BucketCauses(indices, counts, aggregations);
    List<Finder> finders =
        List.of(
            new Finder(mappings::unknownFields, List.of(Cause.Kind.UNKNOWN_FIELD)),
            new Finder(
                mappings::differences,
                List.of(Cause.Kind.UNMAPPED_IN_SOME_INDICES, Cause.Kind.MIXED_TYPES)),
            new Finder(buckets::inNone, List.of(Cause.Kind.NO_BUCKET)),
            new Finder(buckets::inSeveral, List.of(Cause.Kind.SEVERAL_BUCKETS)),
            new Finder(
                () -> new LostValueCauses(indices, counts).find(subject.request(), aggregations),
                List.of(Cause.Kind.IGNORE_ABOVE, Cause.Kind.IGNORE_MALFORMED, Cause.Kind.COERCED)),
            new Finder(buckets::weights, List.of(Cause.Kind.DOC_COUNT)),
            new Finder(
                () -> new UtcDays(counts, indices.zone()).find(aggregations),
                List.of(Cause.Kind.UTC_DAYS)),
            new Finder(() -> AnswerCauses.find(subject, aggregations), List.of()));
    List<Cause> found = new ArrayList<>(known);
    List<Cause.Kind> notLookedFor = new ArrayList<>();
    for (Finder finder : finders) {
      try {
        found.addAll(finder.search().get());
      } catch (EngineException refused) {
        notLookedFor.addAll(finder.kinds());
      }
    }
    return new Causes(
        found.stream().distinct().sorted(Comparator.comparing(Cause::kind)).toList(), notLookedFor);
  }
}
