package dev.shardlab.cause;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.truth.Comparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What was found to explain an answer.
 *
 * @param notLookedFor the kinds whose searches were refused, or that no search shows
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

  /**
   * @param asker says what it needs counted, and gives what reads the counts
   */
  private record Finder(
      Function<CountingSearch, Stream<Supplier<Optional<Cause>>>> asker, List<Cause.Kind> kinds) {}

  /**
   * @param known those that the search itself has shown
   */
  public static Causes find(Subject subject, Indices indices, List<Cause> known) {
    List<PlacedAggregation> aggregations =
        PlacedAggregation.allOf(subject.question(), subject.request());
    MappingCauses mappings = new MappingCauses(indices, subject.request());
    BucketCauses buckets = new BucketCauses(indices, subject.question(), aggregations);
    IgnoredValueCauses ignored = new IgnoredValueCauses(indices, subject.request());
    List<Finder> finders =
        List.of(
            new Finder(counts -> mappings.unknownFields(), List.of(Cause.Kind.UNKNOWN_FIELD)),
            new Finder(
                mappings::differences,
                List.of(
                    Cause.Kind.UNMAPPED_IN_SOME_INDICES,
                    Cause.Kind.MIXED_TYPES,
                    Cause.Kind.CONSTANT_KEYWORD)),
            new Finder(buckets::inNone, List.of(Cause.Kind.NO_BUCKET)),
            new Finder(buckets::inSeveral, List.of(Cause.Kind.SEVERAL_BUCKETS)),
            new Finder(
                counts ->
                    indices.recordsLostValues()
                        ? new LostValueCauses(indices, counts).find(subject.request(), aggregations)
                        : ignored.find(counts),
                List.of(Cause.Kind.IGNORE_ABOVE, Cause.Kind.IGNORE_MALFORMED, Cause.Kind.COERCED)),
            new Finder(buckets::weights, List.of(Cause.Kind.DOC_COUNT)),
            new Finder(
                counts -> new UtcDays(counts, indices.zone()).find(aggregations),
                List.of(Cause.Kind.UTC_DAYS)));
    List<Cause> found = new ArrayList<>(known);
    found.addAll(AnswerCauses.find(subject, aggregations));
    Set<Cause.Kind> notLookedFor = EnumSet.noneOf(Cause.Kind.class);
    try {
      found.addAll(run(finders, indices, subject));
    } catch (EngineException oneIsRefused) {
      for (Finder finder : finders) {
        try {
          found.addAll(run(List.of(finder), indices, subject));
        } catch (EngineException refused) {
          notLookedFor.addAll(finder.kinds());
        }
      }
    }
    notLookedFor.addAll(indices.recordsLostValues() ? Set.of() : ignored.outOfSight());
    return new Causes(
        found.stream().distinct().sorted(Comparator.comparing(Cause::kind)).toList(),
        List.copyOf(notLookedFor));
  }

  /** All the counts are asked for before the first is read, so that one search gives them. */
  private static List<Cause> run(List<Finder> finders, Indices indices, Subject subject) {
    CountingSearch counts = new CountingSearch(indices, subject.question());
    List<Supplier<Optional<Cause>>> readers =
        finders.stream().flatMap(finder -> finder.asker().apply(counts)).toList();
    return readers.stream().map(Supplier::get).flatMap(Optional::stream).toList();
  }
}
