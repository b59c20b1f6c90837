package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.input.remote.SearchFailure;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What one shard of a real index has of a list.
 *
 * @param held its first terms, in the list's order
 * @param isComplete whether it has no others
 * @param counts of the terms that were asked about
 * @param answer what this shard alone answers to the search that was given
 */
public record ShardView(
    String index,
    int shard,
    List<Bucket> held,
    boolean isComplete,
    Map<Object, Long> counts,
    Results answer) {
  private static final int MOST_HELD = 10_000;

  /** One search for each shard number. In the engines' order: by number, then by index. */
  public static List<ShardView> allOf(
      SearchSession session, ProvedList list, List<Bucket> terms, Outline search) {
    Map<String, Integer> shards = session.shardCounts();
    int most = Collections.max(shards.values());
    List<ShardView> views = new ArrayList<>();
    try {
      new SearchBatcher(session).requireAffordable(most);
      for (int shard = 0; shard < most; shard++) {
        int number = shard;
        views.addAll(
            of(
                new SearchBatcher(session, shard),
                shard,
                shards.keySet().stream()
                    .filter(index -> shards.getOrDefault(index, 0) > number)
                    .toList(),
                list,
                terms,
                search));
      }
    } catch (Unsettled e) {
      throw new SearchFailure(
          SearchFailure.Kind.FINAL, "the shards could not be asked one by one. " + e.getMessage());
    }
    return views;
  }

  private static List<ShardView> of(
      SearchBatcher batcher,
      int shard,
      List<String> indices,
      ProvedList list,
      List<Bucket> terms,
      Outline search) {
    int size =
        Math.min(
            MOST_HELD,
            Math.max(list.request().size(), batcher.bucketLimit() * 3 / 4 / indices.size()));
    BucketScope scope = list.scope().withAnyCount();
    BucketAccess access = list.access().to(terms);
    BucketAccess byIndex = ProvedList.indexAccess();
    CompletableFuture<List<Map<String, Long>>> counted =
        SearchBatcher.all(
            terms.stream()
                .map(
                    term ->
                        list.askByIndex(
                            batcher, scope.inside(access, term.key(), 0, Long.MAX_VALUE)))
                .toList());
    return batcher.await(
        SearchBatcher.all(
            indices.stream()
                .map(
                    index -> {
                      CompletableFuture<JsonNode> sent =
                          batcher.ask(
                              BucketScope.ofQuery(0).inside(byIndex, index, 0, Long.MAX_VALUE),
                              search.definition(child -> true),
                              new SearchBatcher.Weight(search, 1, 1));
                      return list.askListing(batcher, scope, byIndex, index, size, size)
                          .thenCombine(sent, List::of)
                          .thenCombine(
                              counted,
                              (both, counts) -> {
                                List<Bucket> held = list.request().read(both.get(0));
                                return new ShardView(
                                    index,
                                    shard,
                                    list.request().canClusterSort() ? held : List.of(),
                                    held.size() < size && list.request().canClusterSort(),
                                    IntStream.range(0, terms.size())
                                        .boxed()
                                        .collect(
                                            Collectors.toMap(
                                                i -> terms.get(i).key(),
                                                i -> counts.get(i).getOrDefault(index, 0L))),
                                    ResponseReader.results(
                                        List.of(search),
                                        Json.object().set(search.name(), both.get(1))));
                              });
                    })
                .toList()));
  }
}
