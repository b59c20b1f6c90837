package dev.shardlab.hits;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.sort.Sort;
import dev.shardlab.hits.sort.SortKey;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ParseContext;
import java.util.List;
import java.util.stream.Stream;

/** Which hits are wanted, and what of each: the options that searches share with top_hits. */
public record HitsRequest(
    int from,
    int size,
    Sort sort,
    boolean trackScores,
    FetchOptions projection,
    boolean totalAsNumber) {
  public static HitsRequest parse(
      Options options, int defaultSize, List<InnerHits> innerHits, ParseContext context) {
    return new HitsRequest(
        count(options, "from", 0, context.engine()),
        count(options, "size", defaultSize, context.engine()),
        options.parsing(() -> Sort.parse(options.list("sort"), context)),
        options.flag("track_scores", false),
        FetchOptions.parse(options, innerHits, context),
        context.totalsAsNumbers());
  }

  /** What ranking the hits reads. */
  public Stream<FieldRead> sortReads() {
    return sort.keys().stream().flatMap(SortKey::reads);
  }

  /** What ranking and showing them reads. */
  public Stream<FieldRead> reads() {
    return Stream.concat(sortReads(), projection.reads());
  }

  /** How many documents each shard must rank. */
  public int window() {
    return (int) Math.min(Integer.MAX_VALUE, (long) from + size);
  }

  public boolean showsScores() {
    return trackScores || sort.usesScores();
  }

  /** The part of a ranking that {@code from} and {@code size} ask for. */
  public <T> List<T> page(List<T> ranking) {
    return List.copyOf(
        ranking.subList(Math.min(from, ranking.size()), Math.min(window(), ranking.size())));
  }

  public HitsRequest with(FetchOptions other) {
    return new HitsRequest(from, size, sort, trackScores, other, totalAsNumber);
  }

  /** For the documents of completions, which the search's query did not find. */
  public HitsRequest forSuggestions() {
    return new HitsRequest(
        0, size, Sort.RELEVANCE, false, projection.withoutQuery(), totalAsNumber);
  }

  public boolean showsMaxScore(Engine engine) {
    return trackScores
        || sort.isRelevance()
        || (sort.startsWithRelevance() && engine.has(HitsTraits.MAX_SCORE_UNDER_SORT));
  }

  private static int count(Options options, String name, int fallback, Engine engine) {
    int count = options.integer(name, fallback);
    if (count < 0
        && !(count == -1
            && !options.renamesErrors()
            && engine.has(HitsTraits.NEGATIVE_MEANS_DEFAULT))) {
      throw options.rejection("[" + name + "] parameter cannot be negative, found [" + count + "]");
    }
    return count < 0 ? fallback : count;
  }
}
