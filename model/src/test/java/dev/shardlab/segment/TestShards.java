package dev.shardlab.segment;

import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.settings.Settings;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * Builds shards for tests. JSON may be written with single quotes. A mapping is what a request has
 * under {@code mappings}, and grows dynamically. Documents get the ids 0, 1, 2 and so on.
 */
public final class TestShards {
  public static final String INDEX = "test";

  private TestShards() {}

  /** One segment. */
  public static Snapshot of(String mapping, String... documents) {
    return segments(mapping, List.of(List.of(documents)));
  }

  /** A segment for each list that is not empty. */
  public static Snapshot segments(String mapping, List<List<String>> segments) {
    return segments(Engine.ES7, mapping, segments);
  }

  public static Snapshot segments(Engine engine, String mapping, List<List<String>> segments) {
    ShardStore store = store(engine, "{'merge.policy.segments_per_tier': 1000}", mapping);
    int id = 0;
    for (List<String> documents : segments) {
      for (String document : documents) {
        index(store, Integer.toString(id++), document);
      }
      store.refresh();
    }
    return store.snapshot();
  }

  /** The same documents on another engine, whose traits the field types take from the mapping. */
  public static Snapshot on(Engine engine, Snapshot shard) {
    Mapping own = shard.mapping();
    return own.engine() == engine
        ? shard
        : shard.withMapping(Mapping.parse(own.toJson(), own.settings(), engine));
  }

  /** An empty shard, for tests that replace, delete or merge. */
  public static ShardStore store(Engine engine, String settings, String mapping) {
    return new ShardStore(
        INDEX, 0, mapping(engine, settings, mapping), InstantSource.fixed(Instant.EPOCH));
  }

  public static Mapping mapping(Engine engine, String settings, String mapping) {
    return Mapping.parse(
        Json.parse(json(mapping)), Settings.parse(Json.parse(json(settings)), engine), engine);
  }

  /** Writes a document, and maps its new fields as the cluster would. */
  public static WriteResult.Written index(ShardStore store, String id, String document) {
    BytesRef source = new BytesRef(json(document));
    WriteResult result = store.index(id, null, source, WriteCondition.NONE);
    if (result instanceof WriteResult.NeedsMapping needs) {
      store.update(store.mapping().merge(needs.update()));
      result = store.index(id, null, source, WriteCondition.NONE);
    }
    return (WriteResult.Written) result;
  }

  /** Text that has double quotes already is left alone, so that it can hold apostrophes. */
  public static String json(String text) {
    return text.contains("\"") ? text : text.replace('\'', '"');
  }
}
