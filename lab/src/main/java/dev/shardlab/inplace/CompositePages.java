package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Ranks the tuples of a {@code multi_terms}, which has no partitions, by paging through them all.
 */
record CompositePages(SearchBatcher batcher, TrueOrder order, BucketScope scope) {
  private static final String PLAIN_KEYS =
      ".*keyword|ip|double|float|" + FieldCapabilities.WHOLE_NUMBERS;

  /**
   * @param tuples about how many there are
   */
  CompletableFuture<TopBuckets> rank(long tuples) {
    List<JsonNode> filters = scope.asFilters();
    List<JsonNode> sources = order.list().node().outline().sources().toList();
    if (filters == null
        || order.list().options().has("min_doc_count")
        || !sources.stream()
            .allMatch(
                source ->
                    source.size() == 1
                        && batcher
                            .session()
                            .fields()
                            .isAlways(source.path("field").asText(), PLAIN_KEYS))) {
      throw new Unsettled(
          "it has too many tuples for one search, and a composite cannot stand in for it. It takes the documents (--copy)");
    }
    int size =
        Math.min(batcher.bucketLimit(), batcher.shardBucketLimit() / batcher.session().shards());
    batcher.requireAffordable((double) tuples / size + 1);
    ObjectNode options = Json.object().put("size", size);
    ArrayNode named = options.putArray("sources");
    sources.forEach(
        source -> named.addObject().putObject("source" + named.size()).set("terms", source));
    return page(filters, options, new TopBuckets(List.of(), true, false, 0));
  }

  private CompletableFuture<TopBuckets> page(
      List<JsonNode> filters, ObjectNode options, TopBuckets before) {
    ListRequest list = order.list();
    return batcher
        .askAlone(filters, list.withOrderChildren(Json.object().set("composite", options)))
        .thenCompose(
            json -> {
              for (JsonNode bucket : json.path("buckets")) {
                List<JsonNode> parts = bucket.path("key").valueStream().toList();
                ((ObjectNode) bucket).putArray("key").addAll(parts);
              }
              List<Bucket> buckets = list.read(json);
              TopBuckets merged =
                  TopBuckets.merge(
                      List.of(
                          before,
                          new TopBuckets(
                              buckets.stream().filter(list::accepts).toList(), true, false, 0)),
                      order);
              TopBuckets head =
                  list.canClusterSort()
                      ? merged.limit(list.size() + (long) ListProof.TAIL)
                      : merged;
              return buckets.size() < options.path("size").asInt()
                  ? completedFuture(head)
                  : page(filters, options.deepCopy().set("after", json.path("after_key")), head);
            });
  }
}
