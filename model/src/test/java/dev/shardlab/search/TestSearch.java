package dev.shardlab.search;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.hits.Hit;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import dev.shardlab.wire.Wire;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Searches shards as a coordinator would, with everything between them sent through Kryo. */
record TestSearch(Engine engine, List<Snapshot> shards, Shortcuts shortcuts) {
  static final long NOW = Instant.parse("2026-06-01T00:00:00Z").toEpochMilli();

  private static final Wire WIRE =
      new Wire(List.of(SearchRequest.class, ShardResult.class, Hit.class));

  TestSearch {
    shards = shards.stream().map(shard -> TestShards.on(engine, shard)).toList();
  }

  record Page(Ranking ranking, SearchResponse response) {
    List<String> ids() {
      return response.hits().hits().stream().map(Hit::id).toList();
    }
  }

  TestSearch(Engine engine, List<Snapshot> shards) {
    this(engine, shards, Shortcuts.AUTOMATIC);
  }

  static TestSearch of(String mapping, String... documents) {
    return new TestSearch(Engine.ES7, List.of(TestShards.of(mapping, documents)));
  }

  static JsonNode json(String singleQuoted) {
    return Json.parse(TestShards.json(singleQuoted));
  }

  TestSearch with(Shortcuts others) {
    return new TestSearch(engine, shards, others);
  }

  SearchRequest parse(String body) {
    return parse(json(body), Map.of());
  }

  SearchRequest parse(JsonNode body, Map<String, String> parameters) {
    return SearchRequest.parse(body, parameters, new ParseContext(engine, StoredScripts.NONE));
  }

  List<String> ids(String body) {
    return run(parse(body)).ids();
  }

  /** The response as a client would read it. */
  JsonNode answer(JsonNode body) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
      run(parse(body, Map.of()))
          .response()
          .write(json, new SearchResponse.Style(engine, false, false), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Json.parse(text.toString());
  }

  Page run(SearchRequest request) {
    SearchRequest sent = WIRE.read(WIRE.write(request), SearchRequest.class);
    SearchEnvironment environment = SearchEnvironment.of(engine, NOW, 0).with(shortcuts);
    SearchReducer reducer =
        new SearchReducer(request, engine, 2, Integer.MAX_VALUE, 0, SearchBudget.unlimited());
    for (int shard = 0; shard < shards.size(); shard++) {
      ShardResult result = ShardSearch.query(sent, shards.get(shard), environment).result();
      reducer.add(shard, WIRE.read(WIRE.write(result), ShardResult.class));
    }
    Ranking ranking = reducer.finish();
    Map<Integer, List<Hit>> fetched = new HashMap<>();
    ranking
        .winners()
        .forEach(
            (shard, winners) ->
                fetched.put(
                    shard, ShardSearch.fetch(sent, shards.get(shard), environment, winners)));
    return new Page(
        ranking,
        ranking.response(
            fetched, new SearchResponse.Shards(shards.size(), shards.size(), 0, List.of()), 0));
  }
}
