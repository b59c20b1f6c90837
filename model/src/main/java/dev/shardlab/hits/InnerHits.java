package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.hits.sort.TopDocsByBucket;
import dev.shardlab.json.Options;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.InnerHitsQuery;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code inner_hits} of a query: for each hit, its nested documents, children or parent that
 * matched.
 */
public record InnerHits(String name, InnerHitsQuery source, HitsRequest request) {
  private static final int DEFAULT_SIZE = 3;

  /** Those that a query asks for. Each holds the ones asked for inside its own query. */
  public static List<InnerHits> within(Query query, ParseContext context) {
    Map<String, InnerHits> found = new LinkedHashMap<>();
    collect(query, context, found);
    return List.copyOf(found.values());
  }

  /** How to find them for a hit on one shard, or null if its mapping has no such relation. */
  @Nullable Function<StoredHit, JsonNode> bind(ShardContext outer) {
    InnerHitsQuery.Relatives relatives = source.relatives(outer);
    if (relatives == null) {
      return null;
    }
    IndexLimits.check(
        outer,
        Setting.MAX_INNER_RESULT_WINDOW,
        request.window(),
        "Inner result window is too large, from + size");
    ShardContext context = new ShardContext(outer, source.query(), source.nestedPath());
    context.queries().plan(source.query());
    ShardSort sort = new ShardSort(request.sort(), context);
    HitFetcher fetcher = new HitFetcher(request, context, request.showsScores());
    return hit -> find(hit, relatives, context, sort, fetcher).toJson(request.totalAsNumber());
  }

  private Hits find(
      StoredHit hit,
      InnerHitsQuery.Relatives relatives,
      ShardContext context,
      ShardSort sort,
      HitFetcher fetcher) {
    TopDocsByBucket ranker = new TopDocsByBucket(sort, request.window(), null);
    int total = 0;
    float max = Float.NaN;
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      int[] related = relatives.of(hit.segment(), hit.doc(), segment).toArray();
      if (related.length == 0) {
        continue;
      }
      Scored scored = context.queries().scored(segment);
      int[] docs = Arrays.stream(related).filter(scored.docs()::get).toArray();
      total += docs.length;
      if (request.window() > 0) {
        ranker.collect(segment, docs, docs.length, 0);
      }
      for (int i = 0; request.size() > 0 && request.showsScores() && i < docs.length; i++) {
        max = Hits.maxScore(max, scored.score(docs[i]));
      }
    }
    boolean losesTotal =
        request.from() >= total
            && request.size() > 0
            && request.sort().isRelevance()
            && context.engine().has(HitsTraits.NO_INNER_TOTAL_PAST_THE_END);
    return new Hits(
        losesTotal ? 0 : total,
        false,
        max,
        request.page(ranker.ranked(0)).stream().map(fetcher::fetch).toList());
  }

  private static void collect(Query query, ParseContext context, Map<String, InnerHits> found) {
    if (!(query instanceof InnerHitsQuery source)) {
      query.children().forEach(child -> collect(child, context, found));
    } else if (source.innerHits() != null) {
      InnerHits inner =
          Options.read(
              "inner_hits",
              Options.X_CONTENT,
              source.innerHits(),
              options -> read(source, options, context));
      if (found.put(inner.name(), inner) != null) {
        throw EngineException.illegalArgument(
            "[inner_hits] already contains an entry for key [" + inner.name() + "]");
      }
    }
  }

  private static InnerHits read(InnerHitsQuery source, Options options, ParseContext context) {
    options.unsupported("collapse");
    options.flag("ignore_unmapped", false); // The query's own option decides.
    HitsRequest request =
        HitsRequest.parse(options, DEFAULT_SIZE, within(source.query(), context), context);
    return new InnerHits(options.string("name", source.innerHitsName()), source, request);
  }
}
