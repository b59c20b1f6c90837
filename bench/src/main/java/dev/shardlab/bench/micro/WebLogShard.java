package dev.shardlab.bench.micro;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.ShardAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.Condition;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Settings;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** Generated web logs, and a shard that holds them. */
final class WebLogShard {
  private WebLogShard() {}

  static Stream<byte[]> documents(int count) {
    Generator generator = Generator.named("weblogs", count);
    SplittableRandom random = new SplittableRandom(1);
    return IntStream.range(0, count)
        .mapToObj(i -> Json.bytes(generator.next(random, (double) i / count)));
  }

  /** One segment of these documents. */
  static Snapshot of(Stream<byte[]> documents) {
    IndexDefinition definition =
        IndexDefinition.EMPTY.withTypes(Generator.named("weblogs", 1).types());
    Mapping mapping = Mapping.parse(definition.mappings(), Settings.EMPTY, Engine.ES7);
    ShardStore store = new ShardStore("weblogs", 0, mapping, InstantSource.system());
    int id = 0;
    for (Iterator<byte[]> sources = documents.iterator(); sources.hasNext(); ) {
      store.index(Integer.toString(id++), null, new BytesRef(sources.next()), Condition.NONE);
    }
    store.forceMerge(1);
    return store.refresh();
  }

  static Aggregations request(String aggregation) {
    return Aggregations.parse(
        Json.parse("{\"a\": " + aggregation + "}"),
        new ParseContext(Engine.ES7, StoredScripts.NONE));
  }

  static Partials collect(Snapshot shard, Aggregations request) {
    ShardContext context =
        new ShardContext(shard, SearchEnvironment.of(Engine.ES7, 0, 1), new MatchAll(), false);
    return ShardAggregator.run(request, context, MatchSet.ofEach(shard, segment -> null));
  }

  /** The partials of so many shards, to which the documents are dealt in turn. */
  static List<Partials> partials(int documents, int shards, Aggregations request) {
    List<byte[]> sources = documents(documents).toList();
    return IntStream.range(0, shards)
        .mapToObj(shard -> IntStream.iterate(shard, i -> i < documents, i -> i + shards))
        .map(dealt -> collect(of(dealt.mapToObj(sources::get)), request))
        .toList();
  }
}
