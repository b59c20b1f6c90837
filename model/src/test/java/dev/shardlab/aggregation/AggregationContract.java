package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What every aggregation promises: with nothing cut, any split into shards and segments gives the
 * answer of a naive implementation, at any depth, with the request and partials sent through Kryo.
 * That holds with every shortcut off, and with every shortcut forced.
 */
public abstract class AggregationContract {
  private static final double TOLERANCE = 1e-6;

  /** The last has whole blocks in one segment. */
  private static final List<Layout> LAYOUTS =
      List.of(
          Layout.random(1, 0, 2, 1),
          Layout.random(2, 1, 3, 1),
          Layout.random(3, 40, 5, 2),
          Layout.random(4, 300, 1, 4),
          Layout.random(5, 300, 7, 3),
          Layout.random(6, 2 * RowBlock.SIZE + 100, 1, 1));

  /**
   * One request and its naive implementation.
   *
   * @param request one aggregation, such as <code>{'avg': {'field': 'price'}}</code>
   * @param naive the expected answer as maps and lists. Keys that it leaves out are not compared.
   * @param approximate whether only the truth must agree; otherwise every engine's answer must too
   * @param nests whether it may stand below another aggregation, and obeys the query
   * @param engines those that have it; most checks run on the first
   */
  protected record Case(
      String request,
      Function<List<Doc>, Object> naive,
      boolean approximate,
      boolean nests,
      List<Engine> engines) {
    public static Case of(String request, Function<List<Doc>, Object> naive) {
      return new Case(request, naive, false, true, List.of(Engine.values()));
    }

    public Case truthOnly() {
      return new Case(request, naive, true, nests, engines);
    }

    public Case topLevelOnly() {
      return new Case(request, naive, approximate, false, engines);
    }

    public Case onlyOn(Engine... some) {
      return new Case(request, naive, approximate, nests, List.of(some));
    }
  }

  private record Layout(long seed, List<Doc> docs, List<Snapshot> shards) {
    static Layout random(long seed, int docCount, int shardCount, int segmentCount) {
      Random random = new Random(seed);
      List<Doc> docs =
          IntStream.range(0, docCount)
              .mapToObj(id -> Doc.random(id, random, docCount > RowBlock.SIZE))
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

  private final Set<Shortcut> taken = EnumSet.noneOf(Shortcut.class);
  private final Shortcuts forced = new Shortcuts(Set.of(), true, taken::add);

  protected abstract List<Case> cases();

  /** The shortcuts that the cases must reach when they are forced. */
  protected Set<Shortcut> shortcuts() {
    return Set.of();
  }

  @Test
  final void truth_ofAnySplit_reducedInBatchesOrNot_equalsTheNaiveAnswer() {
    for (Case one : cases()) {
      for (Shortcuts shortcuts : List.of(Shortcuts.OFF, forced)) {
        TestAggregator truth = TestAggregator.on(one.engines().get(0)).truth().with(shortcuts);
        check(one, truth, doc -> true);
        check(one, truth.inBatchesOf(2), doc -> true);
      }
    }
  }

  @Test
  final void withShortcutsOff_equalsTheNaiveAnswer_andTakesNone() {
    checkEverywhere(new Shortcuts(Shortcuts.OFF.off(), true, taken::add));
    assertThat(taken).isEmpty();
  }

  @Test
  final void withShortcutsForced_equalsTheNaiveAnswer_andTakesThem() {
    checkEverywhere(forced);
    assertThat(taken).containsAll(shortcuts());
  }

  /** On every engine, under a narrow query and a wide one, and below two kinds of parent. */
  private void checkEverywhere(Shortcuts shortcuts) {
    for (Case one : cases()) {
      for (Engine engine : one.engines()) {
        check(one, aggregator(one, engine).with(shortcuts), doc -> true);
      }
      TestAggregator aggregator = aggregator(one, one.engines().get(0)).with(shortcuts);
      if (one.nests()) {
        check(one, aggregator.where("{'term': {'flag': true}}"), Doc::flag);
        check(one, aggregator.where("{'range': {'id': {'gte': 30}}}"), doc -> doc.id() >= 30);
        checkBelow("'terms': {'field': 'tags', 'size': 20}", Doc::tags, one, aggregator);
        checkBelow(
            "'histogram': {'field': 'id', 'interval': 1024, 'min_doc_count': 1}",
            doc -> List.of(String.valueOf((double) (doc.id() - doc.id() % 1024))),
            one,
            aggregator);
      }
    }
  }

  private static TestAggregator aggregator(Case one, Engine engine) {
    return one.approximate() ? TestAggregator.on(engine).truth() : TestAggregator.on(engine);
  }

  private static void check(Case one, TestAggregator aggregator, Predicate<Doc> matches) {
    for (Layout layout : LAYOUTS) {
      assertAgrees(
          Json.mapper()
              .valueToTree(one.naive().apply(layout.docs().stream().filter(matches).toList())),
          aggregator.answer("{'it': " + one.request() + "}", layout.shards()).path("it"),
          one.request() + " by " + aggregator + ", layout " + layout.seed() + ": ");
    }
  }

  private static void checkBelow(
      String parent, Function<Doc, List<String>> keys, Case one, TestAggregator aggregator) {
    String request = "{'parent': {" + parent + ", 'aggs': {'it': " + one.request() + "}}}";
    for (Layout layout : LAYOUTS) {
      JsonNode buckets = aggregator.answer(request, layout.shards()).at("/parent/buckets");
      assertThat(buckets)
          .hasSize((int) layout.docs().stream().map(keys).flatMap(List::stream).distinct().count());
      for (JsonNode bucket : buckets) {
        List<Doc> docs =
            layout.docs().stream()
                .filter(doc -> keys.apply(doc).contains(bucket.get("key").asText()))
                .toList();
        assertAgrees(
            Json.mapper().valueToTree(one.naive().apply(docs)),
            bucket.path("it"),
            request + " on layout " + layout.seed());
      }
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
