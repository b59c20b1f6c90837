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
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * The documents of a real index with their ids and routing, in the order in which each shard has
 * them.
 */
public final class RemoteDataset implements Dataset {
  private static final String ROUTING_SHARDS = "index.number_of_routing_shards";
  private static final int PAGE_DOCUMENTS = 5_000;

  private final RemoteIndex index;
  private final IndexDefinition whole;
  private final FieldSelection selection;
  private final IndexDefinition definition;
  private final List<String> sourcePaths;
  private final List<String> notes = new ArrayList<>();

  public RemoteDataset(RemoteIndex index, RequestReads request) {
    this.index = index;
    this.whole = index.definition();
    this.selection = request.selection(whole);
    IndexDefinition needed = NeededPart.of(whole, selection);
    OptionalInt routingShards = index.routingShards();
    if (routingShards.isEmpty() && !needed.settings().has(ROUTING_SHARDS)) {
      notes.add(
          "The cluster state is not readable, so the number of routing shards is taken to be the default.");
    }
    this.definition =
        request.restrict(
            routingShards.isEmpty() || needed.shards() == 1
                ? needed
                : needed.withSettings(Json.object().put(ROUTING_SHARDS, routingShards.getAsInt())));
    this.sourcePaths = NeededPart.sourcePaths("", definition.mappings());
    requireInSource(whole.mappings().path("_source"));
  }

  @Override
  public String name() {
    return index.name();
  }

  @Override
  public IndexDefinition definition() {
    return definition;
  }

  @Override
  public List<String> pathsSeen() {
    return List.copyOf(whole.fields().keySet());
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public void forEach(Consumer<InputDocument> consumer, Progress progress) {
    int window = whole.settings().path("index.max_result_window").asInt(PAGE_DOCUMENTS);
    ObjectNode search =
        Json.object().put("size", Math.min(window, PAGE_DOCUMENTS)).put("sort", "_doc");
    sourcePaths.forEach(search.putArray("_source").add("_doc_count")::add);
    AtomicLong total = new AtomicLong();
    AtomicLong read = new AtomicLong();
    index.scroll(
        search,
        page -> {
          total.compareAndSet(0, page.at("/total/value").asLong());
          if (read.addAndGet(page.path("hits").size()) > total.get()) {
            throw miscounted(read.get(), total.get());
          }
          page.path("hits").forEach(hit -> consumer.accept(document(hit)));
          progress.update("Reading " + name(), read.get(), total.get());
        });
    if (read.get() < total.get()) {
      throw miscounted(read.get(), total.get());
    }
  }

  private InputDocument document(JsonNode hit) {
    ObjectNode fields = hit.get("_source") instanceof ObjectNode source ? source : Json.object();
    selection.prune(fields);
    return new InputDocument(
        null, hit.path("_id").asText(), hit.path("_routing").textValue(), fields, 0);
  }

  private RuntimeException miscounted(long read, long total) {
    return Place.of(name()).error("the scroll gave " + read + " documents of " + total);
  }

  private void requireInSource(JsonNode source) {
    for (String path : sourcePaths) {
      boolean kept =
          source.path("enabled").asBoolean(true)
              && (source.path("includes").isEmpty() || covers(source.path("includes"), path))
              && !covers(source.path("excludes"), path);
      if (!kept) {
        throw Place.of(name())
            .error("[" + path + "] cannot be read: the mapping keeps it out of _source");
      }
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
