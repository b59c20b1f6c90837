package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On segments large enough for the thresholds, shortcuts give every digit of the plain path. */
class ShortcutsTest {
  private static final String MAPPING =
      """
      {'properties': {'at': {'type': 'date'}, 'name': {'type': 'keyword'}, 'id': {'type': 'keyword'},
       'tags': {'type': 'keyword'}, 'codes': {'type': 'integer'}, 'size': {'type': 'float'},
       'kind': {'type': 'byte'}, 'price': {'type': 'double'}, 'words': {'type': 'text'}, 'parts': {'type': 'nested'}}}""";

  /** The one in the middle is too small for any structure, and so is scanned between the others. */
  private static final TestSearch SEARCH =
      new TestSearch(
          Engine.ES7,
          List.of(
              TestShards.segments(
                  MAPPING,
                  List.of(
                      docs(1, 5 * RowBlock.SIZE + 7), docs(2, 300), docs(3, 6 * RowBlock.SIZE)))));

  private static final String METRICS =
      """
      'aggs': {'p': {'sum': {'field': 'price'}}, 's': {'extended_stats': {'field': 'size'}},
       'c': {'extended_stats': {'field': 'codes'}}, 'n': {'value_count': {'field': 'tags'}},
       'd': {'cardinality': {'field': 'name'}}, 'e': {'cardinality': {'field': 'price'}},
       'f': {'cardinality': {'field': 'id', 'precision_threshold': 100}},
       'q': {'percentiles': {'field': 'price'}},
       't': {'terms': {'field': 'tags', 'size': 2}, 'aggs': {'m': {'max': {'field': 'at'}}}},
        'a': {'avg': {'field': 'size'}}, 'x': {'min': {'field': 'price'}}, 'k': {'terms': {'field': 'kind'}}}""";

  private static final String MOST =
      "'query': {'bool': {'must_not': {'terms': {'name': ['n0', 'n6']}}}}, ";

  @ParameterizedTest
  @EnumSource
  void eachShortcut_isTakenWithoutForce(Shortcut shortcut) {
    String days = "'date_histogram': {'field': 'at', 'fixed_interval': '4d'}";
    String body =
        switch (shortcut) {
          case INVERTED_INDEX, SUBTRACTED_TERM_COUNTS -> MOST + aggs("'terms': {'field': 'tags'}");
          case BLOCK_RANGE_FILTER, BLOCK_SORT ->
              "'query': {'range': {'size': {'gt': 9}}}, 'sort': {'at': 'desc'}";
          case UNPACKED_POSTINGS -> "'query': {'match': {'words': 'w1 w2'}}";
          case SEGMENT_TERM_COUNTS, TOP_TERM_DOCS, DENSE_TOP_TERMS, TERM_HASHES, DOC_HASHES ->
              aggs("'terms': {'field': 'name'}, " + METRICS);
          case TERM_FILTER_WALK -> aggs("'terms': {'field': 'name', 'include': 'n1.'}");
          case HISTOGRAM_TABLE, BLOCK_BUCKETS, SEGMENT_RANGE_COUNTS, INTEGER_SUMS, BLOCK_TOTALS ->
              aggs(days + ", " + METRICS);
          case BLOCK_TERM_COUNTS -> aggs(days + ", " + aggs("'terms': {'field': 'codes'}"));
          case BLOCK_GAPS, BLOCK_EXTREMES -> MOST + aggs("'stats': {'field': 'codes'}");
          case SEGMENT_FILTER_COUNTS -> aggs("'filters': {'filters': [{'term': {'tags': 't1'}}]}");
          case SORTED_COMPOSITE ->
              aggs("'composite': {'sources': {'n': {'terms': {'field': 'name'}}}}");
          case CONSECUTIVE_PARENTS -> aggs("'nested': {'path': 'parts'}");
          case DISTINCT_VALUES -> aggs("'cardinality': {'field': 'name'}");
        };

    assertThat(assertAsPlain(body)).contains(shortcut);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'terms': {'field': 'name', 'size': 3, 'order': {'_key': 'desc'}, 'exclude': 'n9.*'}",
        "'terms': {'field': 'name', 'size': 3, 'order': {'p': 'asc'}}",
        "'terms': {'field': 'name', 'size': 7, 'shard_size': 7, 'shard_min_doc_count': 3, 'min_doc_count': 3, 'order': {'_count': 'asc'}}",
        "'terms': {'field': 'name', 'size': 1, 'shard_size': 1, 'collect_mode': 'breadth_first'}",
        "'terms': {'field': 'tags', 'size': 4, 'missing': 'none'}",
        "'terms': {'field': 'tags', 'size': 4, 'missing': 't3'}",
        "'terms': {'field': 'codes', 'size': 4, 'missing': -100, 'order': {'_key': 'asc'}}",
        "'filter': {'exists': {'field': 'at'}}",
        "'filters': {'filters': [{'exists': {'field': 'size'}}, {'term': {'tags': 't1'}}]}",
        "'terms': {'field': 'tags', 'size': 3, 'order': {'p': 'desc'}, 'missing': 'none'}",
        "'terms': {'field': 'kind'}",
        "'date_histogram': {'field': 'at', 'calendar_interval': 'day', 'time_zone': 'Europe/Paris', 'hard_bounds': {'min': '2026-03-27'}}",
        "'auto_date_histogram': {'field': 'at', 'buckets': 3}",
        "'histogram': {'field': 'size', 'interval': 30.3}",
        "'range': {'field': 'size', 'ranges': [{'to': -1}, {'from': -2, 'to': 0.5}, {'from': 1}]}",
        "'composite': {'size': 30, 'sources': [{'n': {'terms': {'field': 'name'}}}, {'d': {'date_histogram': {'field': 'at', 'fixed_interval': '1d'}}}], 'after': {'n': 'n2', 'd': 1774600000000}}",
        "'composite': {'sources': [{'s': {'histogram': {'field': 'size', 'interval': 0.5, 'order': 'desc'}}}, {'n': {'terms': {'field': 'name'}}}], 'after': {'s': 1, 'n': 'n7'}}"
      })
  void withOrWithoutChildren_forAllDocumentsOrMost(String parent) {
    assertThat(assertAsPlain(aggs(parent + ", " + METRICS))).isNotEmpty();
    assertAsPlain(MOST + aggs(parent + ", " + METRICS));
    assertAsPlain(aggs(parent.replace("'p'", "'_count'")));
  }

  @Test
  void modelledEffort_doesNotChangeOnceStructuresAreBuilt() {
    SearchRequest request =
        SEARCH.parse(
            "{'aggs': {'it': {'terms': {'field': 'name'}, 'aggs': {'p': {'sum': {'field': 'price'}}, 'd': {'cardinality': {'field': 'tags'}}}}}}");
    Snapshot fresh = TestShards.segments(MAPPING, List.of(docs(1, 5 * RowBlock.SIZE)));
    List<Map<Effort.Unit, Long>> efforts =
        Stream.generate(
                () ->
                    ShardSearch.query(request, fresh, SearchEnvironment.of(Engine.ES7, 0, 1))
                        .effort()
                        .counts())
            .limit(4)
            .toList();

    assertThat(efforts).containsOnly(efforts.get(0));
    assertThat(efforts.get(0)).containsKeys(Effort.Unit.REPLAYED, Effort.Unit.SKETCHED);
  }

  /** Repeats the search, as some structures are built only for a field that is in regular use. */
  private static Set<Shortcut> assertAsPlain(String body) {
    JsonNode request = TestSearch.json("{" + body + "}");
    JsonNode plain = SEARCH.with(Shortcuts.OFF).answer(request);
    Set<Shortcut> taken = EnumSet.noneOf(Shortcut.class);
    for (int repeat = 0; repeat < 3; repeat++) {
      assertThat(SEARCH.with(new Shortcuts(Set.of(), false, taken::add)).answer(request))
          .isEqualTo(plain);
    }
    return taken;
  }

  private static String aggs(String definition) {
    return "'aggs': {'it': {" + definition + "}}";
  }

  /** Only the small segment has nested documents, which would break up the others' blocks. */
  private static List<String> docs(int seed, int count) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "{'at': %d, 'kind': %d, 'id': '%d', 'name': 'n%d', 'words': 'w%<d w%d', 'tags': %s, 'codes': %s, 'parts': %s, 'price': %s%s}"
                    .formatted(
                        1_774_400_000_000L + i * 120_000L + random.nextInt(900_000),
                        i % 7 == 0 ? i % 5 : seed,
                        random.nextInt(50_000),
                        seed * random.nextInt(1 + random.nextInt(60)),
                        random.nextInt(9),
                        random.ints(random.nextInt(4), 0, 9).mapToObj("'t%d'"::formatted).toList(),
                        random.ints(random.nextInt(4), -3, 5).boxed().toList(),
                        Collections.nCopies(count < RowBlock.SIZE ? i % 3 : 0, "{}"),
                        Math.scalb(random.nextGaussian(), random.nextInt(60)),
                        i % 9 == 0 ? "" : ", 'size': " + (random.nextInt(999) - 99) * seed / 7f))
        .toList();
  }
}
