package dev.shardlab.aggregation.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Counts;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.FetchOptions;
import dev.shardlab.hits.Hit;
import dev.shardlab.hits.HitFetcher;
import dev.shardlab.hits.Hits;
import dev.shardlab.hits.HitsRequest;
import dev.shardlab.hits.InnerHits;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.hits.sort.TopDocsByBucket;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;

/**
 * {@code top_hits}: the first few documents of each bucket.
 *
 * @param global whether it is below {@code global}, where the search's query gives no scores
 */
public record TopHits(HitsRequest request, boolean global) implements Aggregation<TopHits.Best> {
  private static final int DEFAULT_SIZE = 3;

  /** Hits are fetched on the shard, since the reduction has no way back to it. */
  public record Best(long total, float maxScore, List<Candidate> candidates) {}

  public record Candidate(RankedDoc rank, Hit hit) {}

  public static TopHits parse(Definition definition) {
    ParseContext context = definition.context();
    List<InnerHits> innerHits =
        definition.parentTypes().contains("nested")
            ? List.of()
            : InnerHits.within(context.search(), context);
    HitsRequest request =
        Options.read(
            "top_hits",
            Options.PARSING,
            definition.body(),
            options -> HitsRequest.parse(options, DEFAULT_SIZE, innerHits, context));
    for (String count : List.of("from", "size")) {
      if (definition.body().path(count).asInt() < 0) { // Even where a search takes -1.
        throw EngineException.illegalArgument("[" + count + "] of [top_hits] cannot be negative");
      }
    }
    if (request.window() == 0) {
      throw EngineException.illegalArgument("[size] of [top_hits] must be greater than 0");
    }
    return new TopHits(
        request.with(shown(request.projection(), definition)),
        definition.parentTypes().contains("global"));
  }

  private static FetchOptions shown(FetchOptions asked, Definition definition) {
    return definition.engine().has(HitsTraits.TOP_HITS_INHERIT_FIELDS)
        ? asked.orFields(definition.context().fields())
        : asked;
  }

  @Override
  public Stream<FieldRead> reads() {
    return request.reads();
  }

  @Override
  public Collector<Best> collector(ShardContext shard, int buckets) {
    IndexLimits.check(
        shard,
        Setting.MAX_INNER_RESULT_WINDOW,
        request.window(),
        "Top hits result window is too large, from + size");
    return new TopHitsCollector(global ? new ShardContext(shard, new MatchAll(), null) : shard);
  }

  @Override
  public Best reduce(List<Best> partials, Reduction reduction) {
    List<Candidate> first =
        partials.stream()
            .flatMap(partial -> partial.candidates().stream())
            .sorted(Comparator.comparing(Candidate::rank, request.sort()::compare))
            .limit(request.window())
            .skip(reduction.isFinal() ? request.from() : 0)
            .toList();
    return new Best(
        partials.stream().mapToLong(Best::total).sum(),
        partials.stream().map(Best::maxScore).reduce(Float.NaN, Hits::maxScore),
        first);
  }

  @Override
  public Result finish(Best best, Reduction reduction) {
    List<Hit> page = best.candidates().stream().map(Candidate::hit).toList();
    JsonNode hits =
        new Hits(best.total(), false, best.maxScore(), page).toJson(request.totalAsNumber());
    return new Result.Metric("top_hits", Json.object().set("hits", hits), Map.of());
  }

  static void offer(RowBlock block, TopDocsByBucket ranker) {
    if (block.soleBucket() >= 0) {
      ranker.collect(block.segment(), block.docs(), block.count(), block.soleBucket());
    } else {
      ranker.collect(
          block.segment(), block.docs(), block.buckets(), block.count(), block.bucketLimit());
    }
  }

  private final class TopHitsCollector implements Collector<Best> {
    private final ShardContext shard;
    private final TopDocsByBucket ranker;
    private final HitFetcher fetcher;
    private final boolean nestedHitsLackId;
    private final Counts totals = new Counts();
    private float[] maxScores = {};

    TopHitsCollector(ShardContext shard) {
      this.shard = shard;
      this.ranker =
          new TopDocsByBucket(new ShardSort(request.sort(), shard), request.window(), null);
      this.fetcher = new HitFetcher(request, shard, showsScores());
      this.nestedHitsLackId =
          !request.projection().readsSource()
              && shard.engine().has(HitsTraits.NESTED_TOP_HIT_ID_NEEDS_SOURCE);
    }

    @Override
    public void collect(RowBlock block) {
      totals.add(block);
      offer(block, ranker);
      if (showsScores()) {
        trackMaxScores(block);
      }
    }

    @Override
    public List<Best> partials(int[] buckets) {
      return Arrays.stream(buckets).mapToObj(this::partial).toList();
    }

    private Best partial(int bucket) {
      List<Candidate> candidates =
          ranker.ranked(bucket).stream().map(rank -> new Candidate(rank, fetch(rank))).toList();
      return candidates.isEmpty()
          ? new Best(0, Float.NaN, candidates)
          : new Best(totals.get(bucket), showsScores() ? maxScores[bucket] : Float.NaN, candidates);
    }

    private Hit fetch(RankedDoc rank) {
      Hit hit = fetcher.fetch(rank);
      return nestedHitsLackId && hit.isNested() ? hit.withoutId() : hit;
    }

    private void trackMaxScores(RowBlock block) {
      int[] docs = block.docs();
      int[] buckets = block.buckets();
      maxScores = ArrayUtil.grow(maxScores, block.bucketLimit());
      for (int i = 0; i < block.count(); i++) {
        maxScores[buckets[i]] =
            Math.max(maxScores[buckets[i]], shard.queries().score(block.segment(), docs[i]));
      }
    }

    /** Unlike a search, it shows no score just because one is among several sort keys. */
    private boolean showsScores() {
      return request.trackScores() || request.sort().isRelevance();
    }
  }
}
