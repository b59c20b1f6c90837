package dev.shardlab.dashboard.kibana;

import static dev.shardlab.requests.TestPanels.body;
import static dev.shardlab.requests.TestPanels.json;
import static dev.shardlab.requests.TestPanels.panels;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.engine.Engine;
import dev.shardlab.requests.MangledJson;
import dev.shardlab.requests.TestPanels;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedObjectsTest {
  private static final String VIEW =
      """
      {`type`: `index-pattern`, `id`: `v`, `attributes`: {`title`: `logs-*`, `timeFieldName`: `at`,
       `runtimeFieldMap`: {`kb`: {`type`: `long`, `script`: {`source`: `emit(1)`}}, `idle`: {`type`: `long`}},
       `fields`: [{`name`: `hour`, `type`: `number`, `scripted`: true, `script`: `doc['at'].value.getHour()`},
                  {`name`: `host`, `type`: `string`, `esTypes`: [`keyword`]}]}}
      """;

  private static final String LAST_DAY =
      "{`range`: {`at`: {`format`: `strict_date_optional_time`, `gte`: `2026-03-01T00:00:00.000Z`, `lte`: `2026-03-02T00:00:00.000Z`}}}";

  private static final String LEGACY_AGGS =
      """
      {`id`: `1`, `type`: `median`, `params`: {`field`: `ms`}},
      {`id`: `2`, `type`: `terms`, `params`: {`field`: `host`, `orderBy`: `1`, `missingBucket`: true, `json`: `{\\`shard_size\\`: 70}`}},
      {`id`: `3`, `type`: `date_histogram`, `params`: {`field`: `at`, `interval`: `auto`, `min_doc_count`: 1}},
      {`id`: `4`, `type`: `derivative`, `params`: {`metricAgg`: `custom`, `customMetric`: {`type`: `sum`, `params`: {`field`: `hour`}}}},
      {`id`: `5`, `enabled`: false, `type`: `nonsense`}""";

  private static final String LENS_COLUMNS =
      """
      `columnOrder`: [`t`, `n`, `fX0`, `f`], `columns`: {
       `t`: {`operationType`: `terms`, `isBucketed`: true, `sourceField`: `host`, `params`: {`size`: 3, `orderBy`: {`type`: `column`, `columnId`: `n`}}},
       `n`: {`operationType`: `count`, `sourceField`: `___records___`, `filter`: {`language`: `lucene`, `query`: `status:500`}},
       `fX0`: {`operationType`: `max`, `sourceField`: `stale`},
       `f`: {`operationType`: `formula`, `label`: `Each`, `params`: {`formula`: `percentile(kb, percentile=99) / unique_count(user)`}}}""";

  private static final String TSVB_SERIES =
      """
      {`id`: `s`, `split_mode`: `terms`, `terms_field`: `host`, `terms_size`: `20`, `terms_order_by`: `m`, `filter`: `up:true`,
       `metrics`: [{`id`: `m`, `type`: `max`, `field`: `sent`}, {`id`: `d`, `type`: `derivative`, `field`: `m`}, {`id`: `b`, `type`: `max_bucket`, `field`: `d`}]}""";

  private static String dashboard(String version, String... panels) {
    return VIEW
        + "{`type`: `dashboard`, `id`: `d`, `coreMigrationVersion`: `%s`, `references`: [{`name`: `ix`, `type`: `index-pattern`, `id`: `v`}], `attributes`: {`title`: `Ops`, `timeFrom`: `now-24h`, `timeTo`: `now`, `panelsJSON`: [%s]}}"
            .formatted(version, String.join(",", panels));
  }

  private static String legacy(String aggs, String source) {
    return "{`type`: `visualization`, `embeddableConfig`: {`savedVis`: {`type`: `line`, `data`: {`aggs`: [%s], `searchSource`: {`indexRefName`: `ix`%s}}}}}"
        .formatted(aggs, source);
  }

  private static String lens(String columns) {
    return "{`type`: `lens`, `embeddableConfig`: {`attributes`: {`references`: [{`name`: `indexpattern-datasource-layer-l`, `id`: `v`}], `state`: {`datasourceStates`: {`formBased`: {`layers`: {`l`: {%s}}}}}}}}"
        .formatted(columns);
  }

  private static String tsvb(String series) {
    return "{`type`: `visualization`, `embeddableConfig`: {`savedVis`: {`type`: `metrics`, `params`: {`type`: `timeseries`, `index_pattern`: `logs-*`, `interval`: `>=5m`, `series`: [%s]}}}}"
        .formatted(series);
  }

  @Test
  void aVisualization_nestsItsBucketsAndRepeatsTheMetricThatOrdersThem() {
    Panel panel = panels(dashboard("7.17.0", legacy(LEGACY_AGGS, ""))).get(0);

    assertThat(panel.searches().get(0).index()).isEqualTo("logs-*");
    assertThat(body(panel))
        .isEqualTo(
            json(
                """
                {`size`: 0, `query`: {`bool`: {`filter`: [%s]}}, `aggs`: {`2`: {
                  `terms`: {`field`: `host`, `size`: 5, `shard_size`: 70, `missing`: `__missing__`, `order`: {`1.50`: `desc`}},
                  `aggs`: {`1`: {`percentiles`: {`field`: `ms`, `percents`: [50]}}, `3`: {
                    `date_histogram`: {`field`: `at`, `fixed_interval`: `30m`, `time_zone`: `UTC`, `min_doc_count`: 0},
                    `aggs`: {`1`: {`percentiles`: {`field`: `ms`, `percents`: [50]}},
                      `4-metric`: {`sum`: {`script`: {`source`: `doc['at'].value.getHour()`, `lang`: `painless`}}},
                      `4`: {`derivative`: {`buckets_path`: `4-metric`}}}}}}}}"""
                    .formatted(LAST_DAY)));
  }

  @Test
  void filters_ofEveryAge_apply() {
    String source =
        """
        , `query`: {`language`: `lucene`, `query`: `a:1`}, `filter`: [
          {`meta`: {`negate`: true}, `query`: {`match`: {`b`: {`query`: 2, `type`: `phrase`}}}},
          {`meta`: {}, `exists`: {`field`: `c`}},
          {`meta`: {`disabled`: true}, `query`: {`exists`: {`field`: `d`}}},
          {`meta`: {`type`: `combined`, `relation`: `OR`, `params`: [{`meta`: {`negate`: true}, `query`: {`exists`: {`field`: `e`}}}]}, `query`: {}}]""";

    assertThat(
            body(panels(dashboard("7.17.0", legacy("{`id`: `1`, `type`: `count`}", source))).get(0))
                .at("/query/bool"))
        .isEqualTo(
            json(
                """
                {`must`: [{`query_string`: {`query`: `a:1`, `analyze_wildcard`: true}}],
                 `filter`: [{`exists`: {`field`: `c`}}, {`bool`: {`should`: [{`bool`: {`must_not`: [{`exists`: {`field`: `e`}}]}}], `minimum_should_match`: 1}}, %s],
                 `must_not`: [{`match_phrase`: {`b`: 2}}]}"""
                    .formatted(LAST_DAY)));
  }

  @Test
  void lens_searchesForTheInputsOfAFormula_withTheRuntimeFieldsThatTheyRead() {
    Panel panel = panels(dashboard("8.8.0", lens(LENS_COLUMNS))).get(0);

    assertThat(body(panel).path("aggs"))
        .isEqualTo(
            json(
                """
                {`0`: {`terms`: {`field`: `host`, `size`: 3, `shard_size`: 25, `order`: {`1-bucket`: `desc`}}, `aggs`: {
                  `1-bucket`: {`filter`: {`bool`: {`must`: [{`query_string`: {`query`: `status:500`, `analyze_wildcard`: true}}]}}},
                  `2`: {`percentiles`: {`field`: `kb`, `percents`: [99]}}, `3`: {`cardinality`: {`field`: `user`}}}}}"""));
    assertThat(body(panel).path("runtime_mappings").fieldNames())
        .toIterable()
        .containsExactly("kb");
    assertThat(panel.searches().get(0).formulas()).containsOnlyKeys("Each");
  }

  @ParameterizedTest
  @CsvSource({
    "7.17.0, ES7, 3, false, 0",
    "8.4.0, ES8, 3, false, 0",
    "8.5.0, ES8, 3, false, 25",
    "7.17.0, ES8, 3, false, 25",
    "8.8.0, ES8, 11, false, 0",
    "8.8.0, ES8, 3, true, 1000",
    "8.8.0, ES8, 1000, true, 1510"
  })
  void shardSize_followsKibanasVersionAndAccuracyMode(
      String version, Engine engine, int size, boolean isAccurate, int shardSize) {
    String columns =
        LENS_COLUMNS.replace("`size`: 3", "`size`: " + size + ", `accuracyMode`: " + isAccurate);
    Panel panel =
        TestPanels.read(dashboard(version, lens(columns)))
            .panels(TestPanels.VIEWER.withEngine(engine))
            .get(0);

    assertThat(body(panel).at("/aggs/0/terms/shard_size").asInt()).isEqualTo(shardSize);
  }

  @ParameterizedTest
  @CsvSource({
    "now-15m, fixed_interval, 30s",
    "now-1h, calendar_interval, 1m",
    "now-7d, fixed_interval, 3h",
    "now-30d, fixed_interval, 12h",
    "now-2y, calendar_interval, 1w"
  })
  void anAutomaticInterval_givesAboutFiftyBars(String from, String kind, String interval) {
    Panel panel =
        panels(dashboard("7.17.0", legacy(LEGACY_AGGS, "")).replace("now-24h", from)).get(0);

    assertThat(body(panel).findValue("date_histogram").path(kind).asText()).isEqualTo(interval);
  }

  @Test
  void tsvb_putsItsTimeSeriesInsideTheTerms() {
    assertThat(body(panels(dashboard("7.17.0", tsvb(TSVB_SERIES))).get(0)).path("aggs"))
        .isEqualTo(
            json(
                """
                {`s`: {`terms`: {`field`: `host`, `size`: 20, `order`: {`m-SORT`: `desc`}}, `aggs`: {
                  `m-SORT`: {`max`: {`field`: `sent`}},
                  `timeseries`: {
                    `date_histogram`: {`field`: `at`, `min_doc_count`: 0, `time_zone`: `UTC`, `fixed_interval`: `10m`, `extended_bounds`: {`min`: 1772323200000, `max`: 1772409600000}},
                    `aggs`: {`m`: {`max`: {`field`: `sent`}}, `d`: {`derivative`: {`buckets_path`: `m`, `gap_policy`: `skip`, `unit`: `10m`}}}},
                  `b`: {`extended_stats_bucket`: {`buckets_path`: `timeseries>d[normalized_value]`}}}}}"""));
  }

  @Test
  void aPanelThatCannotBeDerived_leavesTheOthers() {
    List<Panel> panels =
        panels(
            dashboard(
                "7.17.0",
                legacy(
                    "{`id`: `1`, `type`: `count`}",
                    ", `query`: {`language`: `kuery`, `query`: `a: (`}"),
                "{`type`: `lens`, `id`: `gone`}",
                "{`type`: `map`, `id`: `m`}",
                "{`type`: `search`, `id`: `s`}",
                tsvb(TSVB_SERIES + ", {`metrics`: [{`type`: `magic`}]}")));

    assertThat(panels)
        .extracting(panel -> String.join("", panel.problems()).replaceFirst("(?<=.{30}).*", ""))
        .containsExactly(
            "Expected a field or a value at",
            "The lens [gone] is not in the ",
            "The searches of map panels are",
            "",
            "The TSVB metric [magic] is not");
    assertThat(panels.get(3).isSkipped()).isTrue();
    assertThat(panels.get(4).searches()).hasSize(1);
  }

  @Test
  void objects_referToEachOtherAcrossFiles_inTheOldFormsToo() {
    String search =
        "[{`_id`: `s`, `_type`: `search`, `_source`: {`title`: `Errors`, `kibanaSavedObjectMeta`: {`searchSourceJSON`: `{\\`index\\`: \\`v\\`, \\`query\\`: {\\`term\\`: {\\`a\\`: 1}}}`}}}]";
    String chart =
        "{`objects`: [{`id`: `c`, `type`: `visualization`, `attributes`: {`title`: `Count`, `savedSearchId`: `s`, `visState`: {`type`: `metric`, `aggs`: [{`type`: `count`}]}}}]}";
    String dashboard =
        dashboard("6.8.0", "{`type`: `visualization`, `id`: `c`}")
            .replace("now-24h", "Sun Mar 01 2026 01:00:00 GMT+0100");

    List<Panel> panels = TestPanels.read(search, chart, dashboard).panels(TestPanels.VIEWER);

    assertThat(panels).hasSize(1);
    assertThat(body(panels.get(0)).at("/query/bool"))
        .isEqualTo(json("{`must`: [{`term`: {`a`: 1}}], `filter`: [" + LAST_DAY + "]}"));
  }

  @Test
  @Tag("limits")
  void theAggregationsOfAPanel_areLimited() {
    String aggs =
        String.join(",", Collections.nCopies(51, "{`type`: `terms`, `params`: {`field`: `host`}}"));

    assertThat(panels(dashboard("7.17.0", legacy(aggs, ""))).get(0).problems())
        .singleElement()
        .asString()
        .contains("50 make buckets");
  }

  @Test
  void aMangledExport_failsOnlyPanels() {
    List<JsonNode> objects =
        new ExportFile(
                "",
                dashboard("8.8.0", legacy(LEGACY_AGGS, ""), lens(LENS_COLUMNS), tsvb(TSVB_SERIES))
                    .replace('`', '"'))
            .values().stream().map(ExportValue::json).toList();
    Random random = TestPanels.random();
    TestPanels.rounds(1_500)
        .forEach(
            round ->
                assertThat(
                        panels(
                            objects.get(0)
                                + "\n"
                                + MangledJson.of(objects.get(1), "/attributes/panelsJSON", random)))
                    .hasSizeLessThan(5));
  }
}
