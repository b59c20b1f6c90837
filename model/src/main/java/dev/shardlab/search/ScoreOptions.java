package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.rescore.Rescore;
import dev.shardlab.json.Options;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.ScoreStatistics;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.IndexIdentity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What changes a search's scores, apart from its query.
 *
 * @param statistics of all shards together, or empty for each shard to use its own
 */
public record ScoreOptions(
    List<Rescore> rescorers,
    List<IndexBoost> indexBoosts,
    Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies> statistics) {
  static final ScoreOptions NONE = new ScoreOptions(List.of(), List.of(), Map.of());

  /** An entry of {@code indices_boost}. The first that names an index counts. */
  public record IndexBoost(String indices, float boost) {}

  static ScoreOptions parse(Options options, boolean scroll, ParseContext context) {
    List<Rescore> rescorers = Rescore.parseAll(options.list("rescore"), context);
    if (scroll && !rescorers.isEmpty()) {
      throw EngineException.validation("using [rescore] is not allowed in a scroll context");
    }
    List<IndexBoost> boosts = new ArrayList<>();
    for (JsonNode entry : options.list("indices_boost")) {
      if (!entry.isObject()
          || (entry.size() != 1 && options.required("indices_boost").isArray())
          || !entry
              .valueStream()
              .allMatch(
                  boost ->
                      boost.isNumber()
                          && boost.floatValue() >= 0
                          && Float.isFinite(boost.floatValue()))) {
        throw options.invalid("indices_boost", "objects of one index and its boost");
      }
      entry.forEachEntry(
          (indices, boost) -> boosts.add(new IndexBoost(indices, boost.floatValue())));
    }
    return rescorers.isEmpty() && boosts.isEmpty()
        ? NONE
        : new ScoreOptions(rescorers, boosts, Map.of());
  }

  Stream<Query> queries() {
    return rescorers.stream().map(Rescore::query);
  }

  float boostOf(IndexIdentity index) {
    return indexBoosts.stream()
        .filter(entry -> Stream.of(entry.indices().split(",")).anyMatch(index::matches))
        .map(IndexBoost::boost)
        .findFirst()
        .orElse(1f);
  }

  /** How many hits a shard ranks before it rescores, for a page that ends here. */
  int window(int pageEnd) {
    return rescorers.stream().mapToInt(Rescore::window).reduce(pageEnd, Math::max);
  }

  void check(SearchRequest request, ShardContext context) {
    if (!rescorers.isEmpty() && !request.hits().sort().isRelevance()) {
      throw EngineException.illegalArgument(
          "Cannot use [sort] option in conjunction with [rescore].");
    }
    if (!rescorers.isEmpty()
        && request.paging().collapse() != null
        && !context.engine().has(HitsTraits.RESCORES_COLLAPSED_HITS)) {
      throw new EngineException(
          500, "search_exception", "cannot use `collapse` in conjunction with `rescore`");
    }
    rescorers.forEach(rescore -> rescore.check(context));
  }
}
