package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.hits.sort.TopDocsByBucket;
import dev.shardlab.json.Options;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.NestedQuery;
import dev.shardlab.query.plan.NestedDocs;
import dev.shardlab.settings.Setting;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The {@code inner_hits} of a nested query: for each hit, its nested documents that matched. */
public record InnerHits(String name, String path, Query query, HitsRequest request) {
  private static final int DEFAULT_SIZE = 3;

  /** Those that a query asks for. Each holds the ones asked for inside its own query. */
  public static List<InnerHits> within(Query query, ParseContext context) {
    Map<String, InnerHits> found = new LinkedHashMap<>();
    collect(query, context, found);
    return List.copyOf(found.values());
  }

  /** How to find them for a hit on one shard, or null if the path is not nested there. */
  @Nullable Function<StoredHit, JsonNode> bind(ShardContext outer) {
    if (!outer.reader().mapping().isNested(path)) {
      return null;
    }
    IndexLimits.check(
        outer,
        Setting.MAX_INNER_RESULT_WINDOW,
        request.window(),
        "Inner result window is too large, from + size");
    ShardContext context = new ShardContext(outer, query, path);
    context.queries().plan(query);
    ShardSort sort = new ShardSort(request.sort(), context);
    HitFetcher fetcher = new HitFetcher(request, context, request.showsScores());
    return hit -> find(hit, context, sort, fetcher).toJson(request.totalAsNumber());
  }

  private Hits find(StoredHit hit, ShardContext context, ShardSort sort, HitFetcher fetcher) {
    FixedBitSet nested = context.reader().snapshot().nested(hit.segment(), path);
    Scored scored = context.queries().scored(hit.segment());
    int[] docs =
        IntStream.range(
                NestedDocs.firstDescendant(context.reader().snapshot(), hit.segment(), hit.doc()),
                hit.doc())
            .filter(doc -> nested != null && nested.get(doc) && scored.docs().get(doc))
            .toArray();
    TopDocsByBucket ranker = new TopDocsByBucket(sort, request.window(), null);
    if (request.window() > 0) {
      ranker.collect(hit.segment(), docs, docs.length, 0);
    }
    boolean showsMax = request.size() > 0 && request.showsScores();
    double max =
        showsMax
            ? Arrays.stream(docs).mapToDouble(scored::score).max().orElse(Double.NaN)
            : Double.NaN;
    boolean losesTotal =
        request.from() >= docs.length
            && request.size() > 0
            && request.sort().isRelevance()
            && context.engine().has(HitsTraits.NO_INNER_TOTAL_PAST_THE_END);
    return new Hits(
        losesTotal ? 0 : docs.length,
        false,
        (float) max,
        request.page(ranker.ranked(0)).stream().map(fetcher::fetch).toList());
  }

  private static void collect(Query query, ParseContext context, Map<String, InnerHits> found) {
    if (!(query instanceof NestedQuery nested)) {
      query.children().forEach(child -> collect(child, context, found));
    } else if (nested.innerHits() != null) {
      InnerHits inner =
          Options.read(
              "inner_hits",
              Options.X_CONTENT,
              nested.innerHits(),
              options -> read(nested, options, context));
      if (found.put(inner.name(), inner) != null) {
        throw EngineException.illegalArgument(
            "[inner_hits] already contains an entry for key [" + inner.name() + "]");
      }
    }
  }

  private static InnerHits read(NestedQuery nested, Options options, ParseContext context) {
    options.unsupported("collapse");
    options.flag("ignore_unmapped", false); // The query's own option decides.
    HitsRequest request =
        HitsRequest.parse(options, DEFAULT_SIZE, within(nested.query(), context), context);
    return new InnerHits(
        options.string("name", nested.path()), nested.path(), nested.query(), request);
  }
}
