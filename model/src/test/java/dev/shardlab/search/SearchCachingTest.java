package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.FilterReport;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.Plan;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a search tells the request cache and the query cache. */
class SearchCachingTest {
  private final TestSearch search =
      TestSearch.of(
          "{'properties': {'at': {'type': 'date'}, 'kind': {'type': 'keyword'}, 'size': {'type': 'long'}}}",
          "{'at': '2026-05-01', 'kind': 'a', 'size': 1}",
          "{'at': '2026-05-30', 'kind': 'b', 'size': 2}");
  private final Snapshot shard = search.shards().get(0);

  @Test
  void rangesThatCoverOrMissTheShard_shareAKey() {
    assertThat(key("now-1y")).isEqualTo(key("2001-01-01")).isNotEqualTo(key("now-7d"));
    assertThat(key("now")).isEqualTo(key("2030-01-01")).isNotEqualTo(key("now-1y"));
  }

  @Test
  void now_forbidsCachingOnlyIfItSurvivesTheRewrite() {
    assertThat(run(since("now-1y"), CachedFilters.NONE).uncacheable()).isNull();
    assertThat(run(since("now-7d"), CachedFilters.NONE).uncacheable())
        .isEqualTo(MissReason.USES_NOW);
  }

  @Test
  void randomScript_forbidsCaching() {
    assertThat(
            run("{'script': {'script': 'Math.random() < 0.5'}}", CachedFilters.NONE).uncacheable())
        .isEqualTo(MissReason.RANDOM_SCRIPT);
    assertThat(run("{'script': {'script': 'true'}}", CachedFilters.NONE).uncacheable()).isNull();
  }

  @Test
  void deadline_givesAnUncacheableResultThatSaysSo() {
    SearchEnvironment late =
        new SearchEnvironment(
            Engine.ES7,
            0,
            0,
            1,
            new SearchBudget(() -> true, () -> true, MemoryBreaker.NONE),
            CachedFilters.NONE,
            Shortcuts.AUTOMATIC);
    ShardSearch.Outcome outcome = ShardSearch.query(search.parse("{}"), shard, late);
    assertThat(outcome.result().timedOut()).isTrue();
    assertThat(outcome.uncacheable()).isEqualTo(MissReason.TIMED_OUT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2 | {'prefix': {'kind': 'a'}}
          4 | {'bool': {'should': [{'term': {'kind': 'a'}}, {'term': {'kind': 'b'}}]}}
          5 | {'constant_score': {'filter': {'range': {'size': {'gte': 2}}}}}
          0 | {'term': {'kind': 'a'}}
          0 | {'bool': {'filter': [{'term': {'kind': 'a'}}, {'script': {'script': 'true'}}]}}
          """)
  void filter_earnsAPlaceAfterTheUsesOfItsKind(int expected, String query) {
    Map<Plan, Integer> uses = new HashMap<>();
    int admittedAt = 0;
    for (int use = 1; use <= 10 && admittedAt == 0; use++) {
      FilterReport report = run(query, new CachedFilters(Map.of(), uses, 0)).filters();
      report.used().forEach(plan -> uses.merge(plan, 1, Integer::sum));
      admittedAt = report.computed().isEmpty() ? 0 : use;
    }
    assertThat(admittedAt).isEqualTo(expected);
  }

  @Test
  void heldDocSet_isUsedInPlaceOfTheFilter() {
    String query = "{'range': {'size': {'gte': 100}}}";
    CachedFilters.Key key =
        run(query, CachedFilters.NONE).filters().misses().keySet().iterator().next();
    DocSet planted = DocSet.of(2, 0);
    ShardSearch.Outcome outcome = run(query, new CachedFilters(Map.of(key, planted), Map.of(), 0));
    assertThat(outcome.result().total()).isEqualTo(1);
    assertThat(outcome.filters().hits()).containsExactly(key);
  }

  @ParameterizedTest
  @CsvSource({
    "ES7, 31, FIRST_SIGHT",
    "ES8, 31, SEGMENT_TOO_SMALL",
    "ES8, 29, FIRST_SIGHT",
    "ES7, 324, SEGMENT_TOO_SMALL"
  })
  void segmentOfTen_isJudgedAgainstItsShard(Engine engine, int neighbour, MissReason expected) {
    Snapshot two =
        TestShards.segments(
            engine,
            "{'properties': {'size': {'type': 'long'}}}",
            List.of(
                Collections.nCopies(neighbour, "{'size': 1}"),
                Collections.nCopies(10, "{'size': 2}")));
    SearchEnvironment environment =
        new SearchEnvironment(
            engine,
            0,
            0,
            1,
            SearchBudget.unlimited(),
            new CachedFilters(Map.of(), Map.of(), 0),
            Shortcuts.AUTOMATIC);
    FilterReport report =
        ShardSearch.query(request("{'range': {'size': {'gte': 2}}}"), two, environment).filters();
    assertThat(report.misses().values()).containsExactly(MissReason.FIRST_SIGHT, expected);
  }

  private SearchRequest key(String from) {
    return ShardSearch.rewrite(request(since(from)), shard, Engine.ES7, TestSearch.NOW);
  }

  private ShardSearch.Outcome run(String query, CachedFilters filters) {
    return ShardSearch.query(
        request(query),
        shard,
        new SearchEnvironment(
            Engine.ES7,
            TestSearch.NOW,
            0,
            1,
            SearchBudget.unlimited(),
            filters,
            Shortcuts.AUTOMATIC));
  }

  private SearchRequest request(String query) {
    return search.parse("{'size': 0, 'query': " + query + "}");
  }

  private static String since(String from) {
    return "{'bool': {'filter': {'range': {'at': {'gte': '" + from + "'}}}}}";
  }
}
