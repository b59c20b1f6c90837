package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.MetaFields;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** One list of terms, in one bucket of those above it, whose leading buckets are known. */
public final class ProvedList {
  private final BucketScope scope;
  private final ListRequest request;
  private final TermAccess access;
  private final List<Bucket> ranked;

  ProvedList(BucketScope scope, ListRequest request, TermAccess access, List<Bucket> ranked) {
    this.scope = scope;
    this.request = request;
    this.access = access;
    this.ranked = ranked;
  }

  public List<String> path() {
    return request.node().path();
  }

  /** Of the buckets that it lies in, outermost first. */
  public List<Object> parentKeys() {
    return scope.path().stream().map(BucketScope.Step::key).filter(Objects::nonNull).toList();
  }

  /** How many terms it has at least. A grid's proof lists them all. */
  public long listedTerms() {
    return ranked.size();
  }

  /** In their true order, and as far beyond the list's end as the proof went. */
  List<Bucket> ranked() {
    return ranked;
  }

  BucketScope scope() {
    return scope;
  }

  ListRequest request() {
    return request;
  }

  TermAccess access() {
    return access;
  }

  /** The first terms of one index, in the order of the list where the cluster can sort it. */
  CompletableFuture<JsonNode> askListing(
      SearchBatcher batcher,
      BucketScope own,
      BucketAccess indices,
      String index,
      int size,
      int shardSize) {
    long shards = Math.max(1, batcher.session().shards() / batcher.session().names().size());
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(
            request.node().outline(),
            Math.min(size, scope.documents()),
            Math.min(shardSize * shards, scope.documents()));
    return batcher.ask(
        own.inside(indices, index, 0, Long.MAX_VALUE),
        request.listing(Partition.of(request.options()), size, shardSize),
        weight);
  }

  /** How many documents of this bucket each index has. */
  CompletableFuture<Map<String, Long>> askByIndex(SearchBatcher batcher, BucketScope bucket) {
    int indices = batcher.session().names().size();
    return batcher
        .ask(
            bucket,
            byIndex(indices),
            new SearchBatcher.Weight(request.node().outline(), indices, batcher.session().shards()))
        .thenApply(
            json ->
                json.path("buckets")
                    .valueStream()
                    .collect(
                        Collectors.toMap(
                            own -> own.path("key").asText(),
                            own -> own.path("doc_count").asLong())));
  }

  static ObjectNode byIndex(int size) {
    ObjectNode definition = Json.object();
    definition.putObject("terms").put("field", MetaFields.INDEX).put("size", size);
    return definition;
  }

  /** The ways to the documents of one index, by its name. */
  static BucketAccess indexAccess() {
    return new BucketAccess()
        .with(
            BucketAccess.Way.TOGETHER,
            names -> {
              ObjectNode definition = byIndex(names.size());
              names.forEach(
                  name ->
                      definition
                          .withObjectProperty("terms")
                          .withArrayProperty("include")
                          .add(name.toString()));
              return List.of(definition);
            })
        .filtering(
            name ->
                Json.object()
                    .set("term", Json.object().put(MetaFields.INDEX, String.valueOf(name))));
  }
}
