package dev.shardlab.search;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.hits.Hit;
import dev.shardlab.hits.Hits;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ShardExtreme;
import dev.shardlab.hits.suggest.SuggestResult;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A search that has been reduced, and lacks only the documents of its hits. */
public record Ranking(
    SearchRequest request,
    List<Entry> page,
    Hits totals,
    @Nullable Results aggregations,
    List<SuggestResult> suggestions,
    SearchResponse.Progress progress) {
  /** One hit of the page. {@code extreme} is its shard's {@link ShardResult#extreme}. */
  public record Entry(
      int shard, Paging.ShardName name, @Nullable ShardExtreme extreme, RankedDoc doc) {}

  /** What to fetch from each shard that has a hit on the page. */
  public Map<Integer, List<RankedDoc>> winners() {
    return page.stream()
        .collect(
            Collectors.groupingBy(
                Entry::shard, TreeMap::new, Collectors.mapping(Entry::doc, Collectors.toList())));
  }

  /** {@code fetched} answers {@link #winners}. The hits of a shard that is absent are left out. */
  public SearchResponse response(
      Map<Integer, List<Hit>> fetched, SearchResponse.Shards shards, long tookMillis) {
    Map<Integer, Iterator<Hit>> remaining = new HashMap<>();
    fetched.forEach((shard, hits) -> remaining.put(shard, hits.iterator()));
    List<Hit> hits =
        page.stream()
            .map(entry -> remaining.get(entry.shard()))
            .filter(Objects::nonNull)
            .map(Iterator::next)
            .toList();
    return new SearchResponse(
        tookMillis, progress, shards, totals.with(hits), aggregations, suggestions);
  }

  /** The request for a scroll's next page, over the same snapshots. */
  public SearchRequest nextPage() {
    Map<Paging.ShardName, RankedDoc> lastHits =
        new LinkedHashMap<>(Objects.requireNonNull(request.paging().scroll()));
    page.forEach(entry -> lastHits.put(entry.name(), entry.doc()));
    return request.scrollingFrom(lastHits, Aggregations.NONE);
  }
}
