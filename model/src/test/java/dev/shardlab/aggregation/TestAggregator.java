package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.registry.AggregationParser;
import dev.shardlab.aggregation.result.ResultWriter;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import dev.shardlab.wire.Wire;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/**
 * Takes aggregations through every stage over some shards, with the request and each partial
 * passing through Kryo. JSON may be written with single quotes.
 */
public record TestAggregator(
    Engine engine, boolean exact, String query, int batchSize, Shortcuts shortcuts) {
  private static final Wire WIRE = new Wire(List.of());
  private static final long NOW_MILLIS = 1_780_000_000_000L;
  private static final int MAX_BUCKETS = 65_535;

  public static TestAggregator on(Engine engine) {
    return new TestAggregator(
        engine, false, "{'match_all': {}}", Integer.MAX_VALUE, Shortcuts.AUTOMATIC);
  }

  public static JsonNode json(String singleQuoted) {
    try {
      return Json.mapper()
          .reader()
          .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .readTree(singleQuoted);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestAggregator truth() {
    return new TestAggregator(engine, true, query, batchSize, shortcuts);
  }

  public TestAggregator where(String otherQuery) {
    return new TestAggregator(engine, exact, otherQuery, batchSize, shortcuts);
  }

  public TestAggregator inBatchesOf(int partials) {
    return new TestAggregator(engine, exact, query, partials, shortcuts);
  }

  public TestAggregator with(Shortcuts others) {
    return new TestAggregator(engine, exact, query, batchSize, others);
  }

  /** The {@code aggregations} object of the response. */
  public JsonNode answer(String aggs, List<Snapshot> shards) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
      ResultWriter.write(results(aggs, shards), json, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Json.parse(text.toString());
  }

  public Results results(String aggs, List<Snapshot> shards) {
    ParseContext context = new ParseContext(engine, StoredScripts.NONE);
    Aggregations request =
        overWire(AggregationParser.parse(json(aggs), context), Aggregations.class);
    assertThat(request)
        .as("a request is a cache key")
        .isEqualTo(AggregationParser.parse(json(aggs), context));
    Query filter = Queries.parse(json(query), context);
    List<Partials> partials = new ArrayList<>();
    for (Snapshot stored : shards) {
      Snapshot snapshot = TestShards.on(engine, stored);
      if (partials.size() == batchSize) {
        Partials batch = request.reduce(List.copyOf(partials), reduction(Reduction.Phase.BATCH));
        partials.clear();
        partials.add(overWire(batch, Partials.class));
      }
      ShardContext shard =
          new ShardContext(
              snapshot, SearchEnvironment.of(engine, NOW_MILLIS, 1).with(shortcuts), filter, exact);
      partials.add(
          overWire(
              ShardAggregator.run(
                  request,
                  shard,
                  MatchSet.ofEach(snapshot, segment -> matches(shard, filter, segment))),
              Partials.class));
    }
    // The request cache hands out the same partials again, so reducing must leave them as they are.
    request.answer(
        request.reduce(partials, reduction(Reduction.Phase.FINAL)),
        reduction(Reduction.Phase.FINAL));
    Reduction last = reduction(Reduction.Phase.FINAL);
    return request.answer(request.reduce(partials, last), last);
  }

  private Reduction reduction(Reduction.Phase phase) {
    return new Reduction(engine, phase, exact, 1, MAX_BUCKETS, SearchBudget.unlimited());
  }

  private static FixedBitSet matches(ShardContext shard, Query filter, int segment) {
    FixedBitSet docs = shard.queries().filter(filter, segment).clone();
    FixedBitSet roots = shard.reader().snapshot().liveRoots(segment);
    if (roots != null) {
      docs.and(roots);
    }
    return docs;
  }

  private static <T> T overWire(T value, Class<T> type) {
    return WIRE.read(WIRE.write(value), type);
  }
}
