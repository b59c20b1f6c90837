package dev.shardlab.input.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FieldSelection;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputDocument;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.routing.Routing;
import dev.shardlab.text.Words;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * The documents of real indices that a query matches, each on its own shard and in that shard's
 * order.
 */
public final class RemoteDataset implements Dataset {
  private static final int PAGE_DOCUMENTS = 5_000;

  /** One index: what a copy of it is created with, and what is kept of its documents. */
  private record Part(
      IndexDefinition whole,
      IndexDefinition definition,
      FieldSelection selection,
      Routing routing) {}

  private final RemoteCluster cluster;
  private final String target;
  private final ObjectNode search;
  private final long documents;
  private final NavigableMap<String, Part> parts = new TreeMap<>();

  /**
   * @param search with the query, and whatever else that needs
   * @param documents about how many it matches
   */
  public RemoteDataset(
      RemoteCluster cluster,
      String target,
      ObjectNode search,
      long documents,
      RequestReads request) {
    this.cluster = cluster;
    this.target = target;
    this.documents = documents;
    Map<String, Integer> shards = cluster.shardCounts(target);
    Set<String> paths = new TreeSet<>(List.of(MetaFields.DOC_COUNT));
    cluster
        .definitions(target)
        .forEach(
            (index, whole) -> {
              FieldSelection selection = request.selection(whole);
              IndexDefinition definition =
                  request.restrict(
                      NeededPart.of(whole, selection)
                          .withShards(shards.getOrDefault(index, whole.shards())));
              List<String> own = NeededPart.sourcePaths("", definition.mappings());
              own.forEach(path -> requireInSource(path, whole.mappings().path("_source")));
              paths.addAll(own);
              parts.put(
                  index,
                  new Part(
                      whole,
                      definition,
                      selection,
                      Routing.of(definition.shards(), cluster.engine())));
            });
    int window =
        parts.values().stream()
            .mapToInt(
                part ->
                    part.whole().settings().path("index.max_result_window").asInt(PAGE_DOCUMENTS))
            .min()
            .orElseThrow();
    this.search =
        search.deepCopy().put("size", Math.min(window, PAGE_DOCUMENTS)).put("sort", "_doc");
    paths.forEach(this.search.putArray("_source")::add);
  }

  public int fieldCount() {
    return search.path("_source").size() - 1;
  }

  @Override
  public String name() {
    return cluster.nameOf(target);
  }

  @Override
  public IndexDefinition definition() {
    return parts.firstEntry().getValue().definition();
  }

  @Override
  public IndexDefinition definition(String index) {
    return parts.getOrDefault(index, parts.firstEntry().getValue()).definition();
  }

  @Override
  public List<String> indices() {
    return List.copyOf(parts.keySet());
  }

  @Override
  public List<String> pathsSeen() {
    return parts.values().stream()
        .flatMap(part -> part.whole().fields().keySet().stream())
        .distinct()
        .toList();
  }

  @Override
  public void forEach(Consumer<InputDocument> consumer, Progress progress) {
    AtomicLong all = new AtomicLong();
    int shards =
        parts.values().stream().mapToInt(part -> part.definition().shards()).max().orElseThrow();
    for (int number = 0; number < shards; number++) {
      int shard = number;
      AtomicLong total = new AtomicLong();
      AtomicLong read = new AtomicLong();
      cluster.scroll(
          target,
          shard,
          search,
          page -> {
            total.compareAndSet(0, page.at("/total/value").asLong());
            if (read.addAndGet(page.path("hits").size()) > total.get()) {
              throw miscounted(read.get(), total.get());
            }
            page.path("hits").forEach(hit -> consumer.accept(document(hit, shard)));
            progress.update(
                "Copying " + Words.count(documents, "document"),
                Math.min(documents, all.addAndGet(page.path("hits").size())),
                documents);
          });
      if (read.get() < total.get()) {
        throw miscounted(read.get(), total.get());
      }
    }
  }

  /** In a time-series index, or one that was split or shrunk, the id does not lead to the shard. */
  private InputDocument document(JsonNode hit, int shard) {
    String index = hit.path("_index").asText();
    Part part = parts.get(index);
    if (part == null || shard >= part.routing().shards()) {
      throw Place.of(name()).error("its indices changed during the copy");
    }
    ObjectNode fields = hit.get("_source") instanceof ObjectNode source ? source : Json.object();
    part.selection().prune(fields);
    String id = hit.path("_id").asText();
    String routing = hit.path("_routing").textValue();
    return new InputDocument(
        index,
        id,
        part.routing().shard(id, routing) == shard ? routing : part.routing().pin(id, shard),
        fields,
        0);
  }

  private RuntimeException miscounted(long read, long total) {
    return Place.of(name()).error("the scroll gave " + read + " documents of " + total);
  }

  private void requireInSource(String path, JsonNode source) {
    boolean kept =
        source.path("enabled").asBoolean(true)
            && (source.path("includes").isEmpty() || covers(source.path("includes"), path))
            && !covers(source.path("excludes"), path);
    if (!kept) {
      throw Place.of(name())
          .error("[" + path + "] cannot be copied: the mapping keeps it out of _source");
    }
  }

  private static boolean covers(JsonNode patterns, String path) {
    return patterns
        .valueStream()
        .map(JsonNode::asText)
        .anyMatch(
            pattern -> Wildcards.matches(pattern, path) || Wildcards.matches(pattern + ".*", path));
  }
}
