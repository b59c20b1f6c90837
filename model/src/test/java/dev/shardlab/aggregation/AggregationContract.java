package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What every aggregation promises: with nothing cut, any split into shards and segments gives the
 * answer of a naive implementation, at any depth, with the request and partials sent through Kryo.
 */
public abstract class AggregationContract {
  private static final double TOLERANCE = 1e-6;

  /** The last is more than a block in one segment, without nested documents. */
  private static final List<Layout> LAYOUTS =
      List.of(
          Layout.random(1, 0, 2, 1),
          Layout.random(2, 1, 3, 1),
          Layout.random(3, 40, 5, 2),
          Layout.random(4, 300, 1, 4),
          Layout.random(5, 300, 7, 3),
          Layout.random(6, 2 * Block.SIZE + 100, 1, 1));

  /**
   * One request and its naive implementation.
   *
   * @param request one aggregation, such as <code>{'avg': {'field': 'price'}}</code>
   * @param naive the expected answer as maps and lists. Keys that it leaves out are not compared.
   * @param approximate whether only the truth must agree; otherwise every engine's answer must too
   * @param nests whether it may stand below another aggregation, and obeys the query
   */
  protected record Case(
      String request, Function<List<Doc>, Object> naive, boolean approximate, boolean nests) {
    public static Case of(String request, Function<List<Doc>, Object> naive) {
      return new Case(request, naive, false, true);
    }

    public Case truthOnly() {
      return new Case(request, naive, true, nests);
    }

    public Case topLevelOnly() {
      return new Case(request, naive, approximate, false);
    }
  }

  private record Layout(long seed, List<Doc> docs, List<Snapshot> shards) {
    static Layout random(long seed, int docCount, int shardCount, int segmentCount) {
      Random random = new Random(seed);
      List<Doc> docs =
          IntStream.range(0, docCount)
              .mapToObj(id -> Doc.random(id, random, docCount < Block.SIZE))
              .toList();
      List<List<String>> segments =
          Stream.<List<String>>generate(ArrayList::new)
              .limit((long) shardCount * segmentCount)
              .toList();
      docs.forEach(doc -> segments.get(random.nextInt(segments.size())).add(doc.toJson()));
      List<Snapshot> shards =
          IntStream.range(0, shardCount)
              .mapToObj(
                  shard ->
                      TestShards.segments(
                          Doc.MAPPING,
                          segments.subList(shard * segmentCount, (shard + 1) * segmentCount)))
              .toList();
      return new Layout(seed, docs, shards);
    }
  }

  protected abstract List<Case> cases();

  @Test
  final void truth_ofAnySplit_equalsTheNaiveAnswer() {
    cases().forEach(one -> check(one, TestAggregator.on(Engine.ES7).truth(), docs -> docs));
  }

  @Test
  final void truth_reducedInBatches_equalsTheNaiveAnswer() {
    cases()
        .forEach(
            one -> check(one, TestAggregator.on(Engine.ES7).truth().inBatchesOf(2), docs -> docs));
  }

  @Test
  final void everyEngine_withNothingToCut_equalsTheNaiveAnswer() {
    for (Engine engine : Engine.values()) {
      cases().forEach(one -> check(one, aggregator(one, engine), docs -> docs));
    }
  }

  @Test
  final void underAQuery_takesOnlyTheMatches() {
    for (Case one : nestingCases()) {
      check(
          one,
          aggregator(one, Engine.ES7).where("{'term': {'flag': true}}"),
          docs -> docs.stream().filter(Doc::flag).toList());
    }
  }

  @Test
  final void belowAMultiValuedParent_answersEachBucketApart() {
    for (Case one : nestingCases()) {
      String request =
          "{'parent': {'terms': {'field': 'tags', 'size': 20}, 'aggs': {'it': "
              + one.request()
              + "}}}";
      for (Layout layout : LAYOUTS) {
        JsonNode buckets =
            aggregator(one, Engine.ES7).answer(request, layout.shards()).at("/parent/buckets");
        assertThat(buckets)
            .hasSize(
                (int)
                    layout.docs().stream().flatMap(doc -> doc.tags().stream()).distinct().count());
        for (JsonNode bucket : buckets) {
          List<Doc> docs =
              layout.docs().stream()
                  .filter(doc -> doc.tags().contains(bucket.get("key").asText()))
                  .toList();
          assertAgrees(
              Json.mapper().valueToTree(one.naive().apply(docs)),
              bucket.path("it"),
              request + " on layout " + layout.seed());
        }
      }
    }
  }

  private List<Case> nestingCases() {
    return cases().stream().filter(Case::nests).toList();
  }

  private static TestAggregator aggregator(Case one, Engine engine) {
    return one.approximate() ? TestAggregator.on(engine).truth() : TestAggregator.on(engine);
  }

  private static void check(
      Case one, TestAggregator aggregator, Function<List<Doc>, List<Doc>> matches) {
    for (Layout layout : LAYOUTS) {
      assertAgrees(
          Json.mapper().valueToTree(one.naive().apply(matches.apply(layout.docs()))),
          aggregator.answer("{'it': " + one.request() + "}", layout.shards()).path("it"),
          one.request() + " on " + aggregator.engine() + ", layout " + layout.seed() + ": ");
    }
  }

  private static void assertAgrees(JsonNode expected, JsonNode actual, String place) {
    if (expected.isObject()) {
      assertThat(actual.isObject()).as("%s is an object", place).isTrue();
      expected.forEachEntry(
          (name, value) -> assertAgrees(value, actual.path(name), place + "." + name));
    } else if (expected.isArray()) {
      assertThat(actual.isArray() ? actual.size() : -1)
          .as("length of %s", place)
          .isEqualTo(expected.size());
      IntStream.range(0, expected.size())
          .forEach(i -> assertAgrees(expected.get(i), actual.get(i), place + "[" + i + "]"));
    } else if (expected.isFloatingPointNumber() && actual.isNumber()) {
      assertThat(actual.asDouble())
          .as(place)
          .isCloseTo(
              expected.asDouble(), within(TOLERANCE * Math.max(1, Math.abs(expected.asDouble()))));
    } else {
      assertThat(actual.toString()).as(place).isEqualTo(expected.toString());
    }
  }
}
