package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What columns know of whole segments and stretches, against a scan of scattered documents. */
class WholeSegmentsTest {
  private static final String MAPPING =
      """
      {'properties': {'at': {'type': 'date'}, 'name': {'type': 'keyword'},
        'id': {'type': 'keyword'}, 'tags': {'type': 'keyword'},
        'codes': {'type': 'integer'}, 'size': {'type': 'float'}, 'price': {'type': 'double'}}}""";

  /** The one in the middle is too small for any structure, and so is scanned between the others. */
  private static final List<List<String>> SEGMENTS =
      List.of(docs(1, 5 * Block.SIZE + 7), docs(2, 300), docs(3, 6 * Block.SIZE));

  private static final List<Snapshot> WHOLE = List.of(TestShards.segments(MAPPING, SEGMENTS));
  private static final List<Snapshot> GAPPED =
      List.of(
          TestShards.segments(
              MAPPING,
              SEGMENTS.stream()
                  .map(docs -> docs.stream().flatMap(doc -> Stream.of(doc, "{}")).toList())
                  .toList()));

  private static final String METRICS =
      """
      'aggs': {'p': {'sum': {'field': 'price'}}, 's': {'extended_stats': {'field': 'size'}},
        'c': {'extended_stats': {'field': 'codes'}}, 'n': {'value_count': {'field': 'tags'}},
        'd': {'cardinality': {'field': 'name'}}, 'e': {'cardinality': {'field': 'price'}},
        'f': {'cardinality': {'field': 'id', 'precision_threshold': 100}}, 'q': {'percentiles': {'field': 'price'}},
        't': {'terms': {'field': 'tags', 'size': 2}, 'aggs': {'m': {'max': {'field': 'at'}}}}}""";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'terms': {'field': 'name', 'size': 3}",
        "'terms': {'field': 'name', 'size': 3, 'order': {'_key': 'desc'}, 'exclude': 'n9.*'}",
        "'terms': {'field': 'name', 'size': 3, 'order': {'p': 'asc'}}",
        "'terms': {'field': 'name', 'size': 1, 'shard_size': 1, 'collect_mode': 'breadth_first'}",
        "'terms': {'field': 'tags', 'size': 4, 'missing': 'none'}",
        "'terms': {'field': 'tags', 'size': 4, 'missing': 't3'}",
        "'terms': {'field': 'codes', 'size': 4, 'missing': -100}",
        "'filter': {'exists': {'field': 'at'}}",
        "'date_histogram': {'field': 'at', 'fixed_interval': '4d'}"
      })
  void children_getWhatAScanGivesThem(String parent) {
    String request = "{" + parent + ", " + METRICS + "}";
    TestAggregator aggregator = TestAggregator.on(Engine.ES7);
    JsonNode scanned =
        aggregator.where("{'exists': {'field': 'at'}}").answer("{'it': " + request + "}", GAPPED);
    for (int repeat = 0; repeat < 4; repeat++) {
      assertThat(aggregator.answer("{'it': " + request + "}", WHOLE)).isEqualTo(scanned);
    }
    assertThat(scanned.findValue("p").get("value").asDouble()).isNotZero();

    String most =
        "{'bool': {'filter': {'exists': {'field': 'at'}}, 'must_not': {'terms': {'name': ['n0', 'n6']}}}}";
    assertThat(aggregator.where(most).answer("{'it': " + request + "}", WHOLE))
        .isEqualTo(aggregator.where(most).answer("{'it': " + request + "}", GAPPED))
        .isNotEqualTo(scanned);
  }

  @ParameterizedTest
  @CsvSource({
    "1, _count, desc",
    "7, _count, desc",
    "1000, _count, desc",
    "7, _key, asc",
    "40, _key, desc",
    "7, _count, asc",
    "7, m, desc",
    "7, m, asc"
  })
  void aCutOfTheTable_isWhatTheComparatorChooses(int size, String by, String direction) {
    String request =
        """
        {'it': {'terms': {'field': 'tags'}, 'aggs': {'names': {'terms': {'field': 'name', 'size': %d,
          'shard_size': %1$d, 'shard_min_doc_count': 3, 'min_doc_count': 3,
          'order': {'%s': '%s'}%s}, 'aggs': {'m': {'avg': {'field': 'codes'}}}}}}}""";
    TestAggregator aggregator = TestAggregator.on(Engine.ES7);
    assertThat(aggregator.answer(request.formatted(size, by, direction, ""), WHOLE))
        .isEqualTo(
            aggregator.answer(
                request.formatted(size, by, direction, ", 'exclude': ['absent']"), WHOLE));
  }

  @Test
  void aWalkOfTheDictionary_includesWhatTestingEachTermDoes() {
    String request = "{'it': {'terms': {'field': 'name', 'size': 99, 'include': %s}}}";
    List<String> teens = IntStream.range(10, 20).mapToObj("'n%d'"::formatted).toList();
    TestAggregator aggregator = TestAggregator.on(Engine.ES7);
    JsonNode walked = aggregator.answer(request.formatted("'n1.'"), WHOLE);
    assertThat(walked).isEqualTo(aggregator.answer(request.formatted(teens), WHOLE));
    assertThat(walked.at("/it/buckets")).hasSameSizeAs(teens);
  }

  @Test
  void effort_isTheSameOnceTheDocumentsAreInOrder() {
    Snapshot fresh = TestShards.segments(MAPPING, SEGMENTS.subList(0, 1));
    Aggregations request =
        Aggregations.parse(
            TestAggregator.json(
                """
                {'it': {'terms': {'field': 'name'}, 'aggs': {'p': {'sum': {'field': 'price'}},
                  'd': {'cardinality': {'field': 'tags'}}}}}"""),
            new ParseContext(Engine.ES7, StoredScripts.NONE));
    List<Map<Effort.Unit, Long>> efforts =
        Stream.generate(
                () -> {
                  ShardContext shard =
                      new ShardContext(
                          fresh, SearchEnvironment.of(Engine.ES7, 0, 1), new MatchAll(), false);
                  ShardAggregator.run(request, shard, segment -> null);
                  return shard.effort().counts();
                })
            .limit(4)
            .toList();
    assertThat(efforts).containsOnly(efforts.get(0));
    assertThat(efforts.get(0)).containsKeys(Effort.Unit.REPLAYED, Effort.Unit.SKETCHED);
  }

  private static List<String> docs(int seed, int count) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "{'at': %d, 'id': '%d', 'name': 'n%d', 'tags': %s, 'codes': %s, 'price': %s%s}"
                    .formatted(
                        1_774_400_000_000L + i * 120_000L + random.nextInt(900_000),
                        random.nextInt(50_000),
                        seed * random.nextInt(1 + random.nextInt(60)),
                        random.ints(random.nextInt(4), 0, 9).mapToObj("'t%d'"::formatted).toList(),
                        random.ints(random.nextInt(4), -3, 5).boxed().toList(),
                        Math.scalb(random.nextGaussian(), random.nextInt(60)),
                        i % 9 == 0 ? "" : ", 'size': " + (random.nextInt(999) - 99) * seed / 7f))
        .toList();
  }
}
