package dev.shardlab.bench.micro;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.settings.Settings;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** Generated documents, and a shard that holds them. */
final class GeneratedShard {
  private GeneratedShard() {}

  static Stream<byte[]> documents(String kind, int count) {
    Generator generator = Generator.named(kind, count);
    SplittableRandom random = new SplittableRandom(1);
    return IntStream.range(0, count)
        .mapToObj(i -> Json.bytes(generator.next(random, (double) i / count)));
  }

  /** One segment of these documents. */
  static Snapshot of(String kind, Stream<byte[]> documents) {
    IndexDefinition definition = IndexDefinition.EMPTY.withTypes(Generator.named(kind, 1).types());
    Mapping mapping = Mapping.parse(definition.mappings(), Settings.EMPTY, Engine.ES7);
    ShardStore store = new ShardStore(kind, 0, mapping, InstantSource.system());
    int id = 0;
    for (Iterator<byte[]> sources = documents.iterator(); sources.hasNext(); ) {
      store.index(Integer.toString(id++), null, new BytesRef(sources.next()), WriteCondition.NONE);
    }
    return store.forceMerge(1);
  }

  static SearchRequest request(JsonNode body) {
    return SearchRequest.parse(body, Map.of(), new ParseContext(Engine.ES7, StoredScripts.NONE));
  }

  static ShardResult query(Snapshot shard, SearchRequest request, Shortcuts shortcuts) {
    return ShardSearch.query(request, shard, SearchEnvironment.of(Engine.ES7, 0, 1).with(shortcuts))
        .result();
  }

  /** The partials of so many shards, which get the web logs in turn. */
  static List<Partials> partials(int documents, int shards, SearchRequest request) {
    List<byte[]> sources = documents("weblogs", documents).toList();
    return IntStream.range(0, shards)
        .mapToObj(shard -> IntStream.iterate(shard, i -> i < documents, i -> i + shards))
        .map(docs -> of("weblogs", docs.mapToObj(sources::get)))
        .map(shard -> Objects.requireNonNull(query(shard, request, Shortcuts.AUTOMATIC).partials()))
        .toList();
  }
}
