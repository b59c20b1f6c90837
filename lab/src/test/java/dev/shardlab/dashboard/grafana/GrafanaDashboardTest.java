package dev.shardlab.dashboard.grafana;

import static dev.shardlab.requests.TestPanels.body;
import static dev.shardlab.requests.TestPanels.json;
import static dev.shardlab.requests.TestPanels.panels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.requests.MangledJson;
import dev.shardlab.requests.TestPanels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GrafanaDashboardTest {
  private static final String DASHBOARD =
      """
      {`title`: `Ops`, `time`: {`from`: `now-1h`, `to`: `now`}, `refresh`: `30s`,
       `templating`: {`list`: [
         {`name`: `host`, `type`: `query`, `multi`: true, `current`: {`value`: [`a b`, `c`]}},
         {`name`: `zone`, `type`: `query`, `includeAll`: true, `current`: {}},
         {`name`: `by`, `type`: `custom`, `query`: `Page : url, User : user`},
         {`name`: `unset`, `type`: `query`},
         {`name`: `more`, `type`: `adhoc`, `filters`: [{`key`: `up`, `operator`: `!=`, `value`: `no`}]}]},
       `panels`: [
         {`type`: `row`, `panels`: [{`title`: `By $by`, `interval`: `1m`, `datasource`: {`type`: `elasticsearch`}, `targets`: [
           {`query`: `host:$host AND zone:${zone}`, `timeField`: `at`,
            `bucketAggs`: [{`id`: `2`, `type`: `terms`, `field`: `[[by]]`, `settings`: {`size`: `0`, `orderBy`: `1`, `min_doc_count`: `1`}},
                           {`id`: `3`, `type`: `date_histogram`, `field`: `at`, `settings`: {`interval`: `auto`}}],
            `metrics`: [{`id`: `1`, `type`: `sum`, `field`: `bits`, `settings`: {`script`: {`inline`: `_value / 8`}, `missing`: null}},
                        {`id`: `4`, `type`: `count`}, {`id`: `5`, `type`: `derivative`, `field`: `4`}]},
           {`hide`: true, `bucketAggs`: [{`type`: `nonsense`}]}]}]},
         {`title`: `Other source`, `datasource`: {`type`: `prometheus`}, `targets`: [{`expr`: `up`}]},
         {`title`: `Of $host`, `repeat`: `host`, `targets`: [{`query`: `$unset`, `bucketAggs`: [{`id`: `2`, `type`: `terms`, `field`: `x`}]}]}]}""";

  @Test
  void aQuery_becomesWhatTheDataSourceSends() {
    Panel panel = panels(DASHBOARD).get(0);

    assertThat(panel.title()).isEqualTo("By url");
    assertThat(panel.recurrence())
        .isEqualTo(new Recurrence.Reloaded("now-1h", "now", Duration.ofSeconds(30)));
    assertThat(body(panel))
        .isEqualTo(
            json(
                """
                {`size`: 0, `query`: {`bool`: {
                   `filter`: [{`range`: {`at`: {`gte`: 1772406000000, `lte`: 1772409600000, `format`: `epoch_millis`}}},
                              {`query_string`: {`query`: `host:(\\`a\\\\ b\\` OR \\`c\\`) AND zone:*`, `analyze_wildcard`: true}}],
                   `must_not`: [{`match_phrase`: {`up`: `no`}}]}},
                 `aggs`: {`2`: {`terms`: {`field`: `url`, `size`: 500, `min_doc_count`: 1, `order`: {`1`: `desc`}}, `aggs`: {
                   `1`: {`sum`: {`field`: `bits`}},
                   `3`: {`date_histogram`: {`field`: `at`, `fixed_interval`: `1m`, `min_doc_count`: 0, `format`: `epoch_millis`, `extended_bounds`: {`min`: 1772406000000, `max`: 1772409600000}},
                         `aggs`: {`1`: {`sum`: {`field`: `bits`, `script`: `_value / 8`}}, `5`: {`derivative`: {`buckets_path`: `_count`}}}}}}}}"""));
  }

  @Test
  void theOpenSearchPlugin_widensItsIntervalToFitTheTerms() {
    String dashboard =
        DASHBOARD
            .replace("`elasticsearch`", "`grafana-opensearch-datasource`")
            .replace("`interval`: `1m`,", "");

    assertThat(body(panels(dashboard).get(0)).findValue("interval").asText()).isEqualTo("1m");
    assertThat(
            body(panels(dashboard.replace("`size`: `0`", "`size`: `5`")).get(0))
                .findValue("interval")
                .asText())
        .isEqualTo("2s");
  }

  @Test
  void aVariableWithoutAValue_isAskedFor_inEachRepeat() {
    List<Panel> panels = panels(DASHBOARD);

    assertThat(panels.get(1).isSkipped()).isTrue();
    assertThat(panels.subList(2, panels.size()))
        .extracting(Panel::title)
        .containsExactly("Of a b", "Of c");
    assertThat(panels.get(2).problems()).singleElement().asString().contains("--var unset=VALUE");
  }

  @Test
  void givenValues_replaceTheSavedOnes() {
    Viewer viewer =
        new Viewer(
            Engine.ES7,
            Instant.EPOCH,
            null,
            "2026-03-02",
            null,
            Map.of("unset", List.of("a:b"), "host", List.of("d")),
            Viewer.Extents.UNKNOWN);

    List<Panel> panels = TestPanels.read(DASHBOARD).panels(viewer);

    assertThat(panels).hasSize(3);
    assertThat(body(panels.get(2)).findValue("query_string").path("query").asText())
        .isEqualTo("a\\:b");
    assertThat(body(panels.get(2)).findValue("gte").asLong()).isEqualTo(1772406000000L);
  }

  @Test
  void theNewestSchema_isRead() {
    String dashboard =
        """
        {`kind`: `Dashboard`, `spec`: {`timeSettings`: {`from`: `now-1h`, `to`: `now`},
         `variables`: [{`kind`: `TextVariable`, `spec`: {`name`: `by`, `query`: `url`}}],
         `elements`: {`panel-1`: {`kind`: `Panel`, `spec`: {`title`: `Top`, `data`: {`spec`: {`queries`: [
           {`spec`: {`query`: {`spec`: {`bucketAggs`: [{`id`: `2`, `type`: `terms`, `field`: `$by`, `settings`: {`size`: `3`, `orderBy`: `_term`}}]}}}}]}}}}}}}""";

    assertThat(body(panels(dashboard).get(0)).at("/aggs/2/terms"))
        .isEqualTo(json("{`field`: `url`, `size`: 3, `order`: {`_key`: `desc`}}"));
  }

  @Test
  void aMangledDashboard_failsOnlyPanels() {
    Random random = TestPanels.random();
    TestPanels.rounds(1_500)
        .forEach(
            round ->
                assertThat(
                        panels(
                            MangledJson.of(
                                    json(DASHBOARD),
                                    round % 3 == 0 ? "/templating" : "/panels",
                                    random)
                                .toString()))
                    .hasSizeLessThan(20));
  }

  @Test
  @Tag("limits")
  void repeats_areLimited() {
    String values =
        IntStream.rangeClosed(0, 100).mapToObj(Integer::toString).collect(Collectors.joining(","));
    String dashboard =
        "{`templating`: {`list`: [{`name`: `a`, `type`: `custom`, `includeAll`: true, `query`: `%1$s`}, {`name`: `b`, `type`: `custom`, `includeAll`: true, `query`: `%1$s`}]}, `rows`: [{`repeat`: `a`, `panels`: [{`repeat`: `b`}]}]}";

    assertThatThrownBy(() -> panels(dashboard.formatted(values)))
        .hasMessageContaining("over 10,000 panels");
  }
}
