package dev.shardlab.search;

import static dev.shardlab.segment.Effort.Unit.COLLECTED;
import static dev.shardlab.segment.Effort.Unit.ORDINALS;
import static dev.shardlab.segment.Effort.Unit.POSTINGS;
import static dev.shardlab.segment.Effort.Unit.RANKED;
import static dev.shardlab.segment.Effort.Unit.REPLAYED;
import static dev.shardlab.segment.Effort.Unit.SORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.TestShards;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each setting changes the work that is done, and no answer. */
class TuningTest {
  private static final int SEGMENT_DOCS = 6_000;
  private static final String MAPPING =
      "{'properties': {'n': {'type': 'long'}, 'rare': {'type': 'long'}, 'user': {'type': 'keyword', 'eager_global_ordinals': %s}}}";
  private static final TestSearch PARSER = TestSearch.of(MAPPING.formatted(false));
  private static final ShardStore PLAIN = store("{}", false);
  private static final ShardStore BY_NUMBER =
      store("{'sort.field': 'n', 'sort.order': 'desc'}", false);

  @Test
  void indexSort_costsAtWriteTime() {
    assertThat(BY_NUMBER.takeEffort().of(SORTED)).isEqualTo(2 * SEGMENT_DOCS);
    assertThat(PLAIN.takeEffort().of(SORTED)).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          20    | {'n': 'desc'}
          12000 | {'n': 'asc'}
          12000 | {'n': {'order': 'desc', 'missing': '_first'}}
          12000 | {'n': 'desc'}, 'user'
          """)
  void sortLikeTheIndex_stopsAfterSizeDocumentsOfEachSegment(long ranked, String sort) {
    String body = "{'sort': [" + sort + "]}";
    assertThat(run(BY_NUMBER, body).effort().of(RANKED)).isEqualTo(ranked);
    assertThat(sortValues(BY_NUMBER, body)).isEqualTo(sortValues(PLAIN, body));
  }

  @ParameterizedTest
  @CsvSource({"rare, asc, _last", "rare, desc, _first", "user, desc, _last", "user, asc, _first"})
  void earlyStop_agreesWithAFullSort_whereValuesAreMissingOrSeveral(
      String field, String order, String missing) {
    ShardStore sorted =
        store(
            "{'sort.field': '%s', 'sort.order': '%s', 'sort.missing': '%s'}"
                .formatted(field, order, missing),
            false);
    String body =
        "{'size': 500, 'query': {'range': {'n': {'lt': 700}}}, 'sort': {'%s': {'order': '%s', 'missing': '%s'}}}"
            .formatted(field, order, missing);
    assertThat(sortValues(sorted, body)).isEqualTo(sortValues(PLAIN, body));
  }

  @Test
  void rangeOnTheSortField_readsNoPostings() {
    String body = "{'size': 0, 'query': {'range': {'n': {'gte': 2000}}}}";
    assertThat(run(PLAIN, body).effort().of(POSTINGS)).isEqualTo(10_000);
    assertThat(run(BY_NUMBER, body).effort().of(POSTINGS)).isZero();
    assertThat(run(BY_NUMBER, body).result().total()).isEqualTo(10_000);
  }

  @ParameterizedTest
  @CsvSource({"desc, 12000, 2048", "desc, 5000, 4096", "asc, 5000, 11999"})
  void composite_skipsTheBlocksThatAreOffItsPage(String order, int after, long mostRows) {
    String body =
        "{'size': 0, 'query': {'range': {'n': {'gte': 2}}}, 'aggs': {'c': {'composite': {'after': {'n': %d}, 'sources': [{'n': {'terms': {'field': 'n', 'order': '%s'}}}]}}}}"
            .formatted(after, order);
    ShardSearch.Outcome sorted = run(BY_NUMBER, body);
    assertThat(sorted.effort().of(COLLECTED)).isLessThanOrEqualTo(mostRows);
    assertThat(sorted.result().partials()).isEqualTo(run(PLAIN, body).result().partials());
  }

  @Test
  void eagerOrdinals_moveTheBuildFromTheFirstSearchToTheRefresh() {
    String body = "{'size': 0, 'aggs': {'users': {'terms': {'field': 'user'}}}}";
    ShardStore lazy = store("{}", false);
    ShardStore eager = store("{}", true);
    eager.update(eager.mapping());

    assertThat(lazy.takeEffort().of(ORDINALS)).isZero();
    assertThat(run(lazy, body).effort().of(ORDINALS))
        .isPositive()
        .isEqualTo(eager.takeEffort().of(ORDINALS));
    assertThat(run(lazy, body).effort().of(ORDINALS)).isZero();
    assertThat(run(eager, body).effort().of(ORDINALS)).isZero();
  }

  @Test
  void breadthFirst_fillsOnlyTheSurvivors_atThePriceOfAReplay() {
    String body =
        "{'size': 0, 'aggs': {'users': {'terms': {'field': 'user', 'collect_mode': '%s'}, 'aggs': {'top': {'max': {'field': 'n'}}}}}}";
    ShardSearch.Outcome deep = run(PLAIN, body.formatted("depth_first"));
    ShardSearch.Outcome broad = run(PLAIN, body.formatted("breadth_first"));

    assertThat(broad.result().partials()).isEqualTo(deep.result().partials());
    assertThat(broad.effort().of(COLLECTED)).isLessThan(deep.effort().of(COLLECTED) * 2 / 3);
    assertThat(broad.effort().of(REPLAYED)).isPositive();
    assertThat(deep.effort().of(REPLAYED)).isZero();
  }

  /** Two segments, with each number below 12,000 once, in a scattered order. */
  private static ShardStore store(String settings, boolean eager) {
    ShardStore store = TestShards.store(Engine.ES7, settings, MAPPING.formatted(eager));
    for (int doc = 0; doc < 2 * SEGMENT_DOCS; doc++) {
      int number = doc * 7919 % (2 * SEGMENT_DOCS);
      String rare = number % 3 == 0 ? "[%d, %d]".formatted(number, number % 101) : "[]";
      String user = number % 10 == 0 ? "null" : "'u" + number % 997 + "'";
      TestShards.index(
          store, "" + doc, "{'n': %d, 'rare': %s, 'user': %s}".formatted(number, rare, user));
      if ((doc + 1) % SEGMENT_DOCS == 0) {
        store.refresh();
      }
    }
    return store;
  }

  private static ShardSearch.Outcome run(ShardStore store, String body) {
    return ShardSearch.query(
        PARSER.parse(body), store.snapshot(), SearchEnvironment.of(Engine.ES7, 0, 0));
  }

  private static List<?> sortValues(ShardStore store, String body) {
    return run(store, body).result().ranked().stream().map(RankedDoc::values).toList();
  }
}
