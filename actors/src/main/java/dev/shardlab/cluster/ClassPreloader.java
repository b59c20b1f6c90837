package dev.shardlab.cluster;

import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.segment.WriteResult;
import dev.shardlab.settings.Settings;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.util.BytesRef;

/**
 * Indexes and searches one document outside any cluster. A JVM's first request does this while it
 * would otherwise wait for Pekko, so that the two load their classes side by side.
 */
final class ClassPreloader {
  private static final String DOCUMENT = "{\"word\": \"a\", \"number\": 1}";
  private static final String SEARCH =
      "{\"aggs\": {\"words\": {\"terms\": {\"field\": \"word.keyword\"}}}}";
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private ClassPreloader() {}

  static void runOnce(Engine engine) {
    if (!STARTED.getAndSet(true)) {
      search(index(engine), engine);
    }
  }

  private static Snapshot index(Engine engine) {
    Mapping mapping = Mapping.parse(Json.object(), Settings.parse(Json.object(), engine), engine);
    ShardStore store = new ShardStore("rehearsal", 0, mapping, InstantSource.fixed(Instant.EPOCH));
    while (store.index("1", null, new BytesRef(DOCUMENT), WriteCondition.NONE)
        instanceof WriteResult.NeedsMapping needed) {
      store.update(store.mapping().merge(needed.update()));
    }
    return store.refresh();
  }

  private static void search(Snapshot snapshot, Engine engine) {
    SearchRequest request =
        SearchRequest.parse(
            Json.parse(SEARCH), Map.of(), new ParseContext(engine, StoredScripts.NONE));
    SearchEnvironment environment = SearchEnvironment.of(engine, 0, 0);
    SearchReducer reducer =
        new SearchReducer(
            request, engine, Integer.MAX_VALUE, Integer.MAX_VALUE, 0, SearchBudget.unlimited());
    reducer.add(0, ShardSearch.query(request, snapshot, environment).result());
    reducer
        .finish()
        .winners()
        .values()
        .forEach(winners -> ShardSearch.fetch(request, snapshot, environment, winners));
  }
}
