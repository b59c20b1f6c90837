package dev.shardlab.requests;

import static dev.shardlab.requests.TestPanels.body;
import static dev.shardlab.requests.TestPanels.json;
import static dev.shardlab.requests.TestPanels.panels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RequestFilesTest {
  private static final String SEARCH = "{`size`: 0, `aggs`: {`2`: {`terms`: {`field`: `url`}}}}";

  private static String quoted(String text) {
    return TextNode.valueOf(text.replace('`', '"')).toString();
  }

  private static String har(String... requests) {
    return Stream.of(requests)
        .map(
            "{`startedDateTime`: `2026-03-01T10:00:00Z`, `request`: {%s, `cookies`: [{`value`: `SECRET`}]}, `response`: {`content`: {`text`: `SECRET`}}}"
                ::formatted)
        .collect(Collectors.joining(",\n", "{`log`: {`pages`: [], `entries`: [\n", "]}}"));
  }

  private static String post(String path, String body) {
    return "`url`: `https://me:SECRET@kibana.example%s`, `headers`: [{`name`: `Authorization`, `value`: `SECRET`}], `postData`: {`text`: %s}"
        .formatted(path, quoted(body));
  }

  static Stream<String> forms() {
    String params =
        "{`params`: {`index`: `logs-*`, `body`: "
            + SEARCH.replace("`size`", "`pit`: {`id`: `SECRET`}, `size`")
            + "}, `sessionId`: `SECRET`}";
    return Stream.of(
        "PUT logs-1\n{}\n\nGET logs-*/_search\n" + SEARCH,
        "POST /logs-*/_async_search?batched_reduce_size=64&preference=17\n" + SEARCH,
        "curl -u me:SECRET 'https://host:9200/logs-*/_search' -d '" + SEARCH + "'",
        "curl 'https://host/elasticsearch/_msearch' -b 'sid=SECRET' --data-raw $'{`index`: `logs-\\u002a`}\\n"
            + SEARCH
            + "\\n'",
        "GET logs-*/_msearch\n{}\n" + SEARCH,
        "{`index`: [`logs-*`]}\n" + SEARCH + "\n",
        "{`request`: {`url`: `api/datasources/proxy/3/_msearch`, `data`: "
            + quoted("{`index`: `logs-*`}\n" + SEARCH + "\n")
            + "}, `response`: {}}",
        "{`at`: 0, `path`: `/logs-*/_search`, `body`: " + SEARCH + "}",
        har(
            post(
                "/s/ops/internal/bsearch?compress=true",
                "{`batch`: [{`request`: "
                    + params
                    + "}, {`request`: {`id`: `SECRET`, `params`: {`body`: "
                    + SEARCH
                    + "}}}]}")),
        har(
            post("/login", "{`password`: `SECRET`}"),
            post("/internal/search/ese", params),
            post("/internal/search/ese/SECRET", params)),
        har(post("/internal/search/opensearch-with-long-numerals", params)),
        har(post("/api/console/proxy?path=logs-*%2F_search&method=GET", SEARCH)),
        har(post("/logs-*/_search?access_token=SECRET", SEARCH)));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyForm_givesTheSearchAndItsIndex_andNoSecret(String text) {
    List<Panel> panels = panels(text);

    assertThat(panels).hasSize(1);
    assertThat(body(panels.get(0))).isEqualTo(json(SEARCH));
    assertThat(panels.get(0).searches().get(0).index()).isEqualTo("logs-*");
    assertThat(panels.get(0).title() + panels.get(0).dashboard())
        .isEqualTo("Count by Top 10 urlfile");
  }

  @Test
  void aHarFile_namesPanels_andCountsTheirReloads() {
    String call =
        post(
            "/internal/bsearch",
            "{`batch`: [{`request`: {`params`: {`body`: "
                + SEARCH
                + "}}, `options`: {`executionContext`: {`description`: `Ops`, `child`: {`description`: `Top pages`}}}}]}");

    List<Panel> panels = panels(har(call, call, call.replace("Top pages", "Again")));

    assertThat(panels).extracting(Panel::title).containsExactly("Top pages", "Again");
    assertThat(((Recurrence.Recorded) panels.get(0).recurrence()).searches()).isEqualTo(2);
  }

  @Test
  void callsOfAToolsOwnServer_areDerived() {
    String grafana =
        "{`from`: `1772406000000`, `to`: `1772409600000`, `queries`: [{`intervalMs`: 20000, `bucketAggs`: [{`id`: `2`, `type`: `date_histogram`}]}]}";
    String tsvb =
        "{`timerange`: {`min`: `2026-03-01T10:00:00Z`, `max`: `2026-03-01T10:15:00Z`}, `panels`: [{`series`: [{`metrics`: [{`id`: `c`, `type`: `count`}]}]}]}";

    List<Panel> panels =
        panels(
            har(
                post("/api/ds/query?ds_type=elasticsearch", grafana),
                post("/api/metrics/vis/data", tsvb)));

    assertThat(panels)
        .extracting(panel -> body(panel).findValue("fixed_interval").asText())
        .containsExactly("20s", "10s");
  }

  @Test
  void aDamagedHarFile_isRefusedWithoutQuotingIt() {
    assertThatThrownBy(() -> panels(har(post("/x", "")).replace("`SECRET`", "SECRET")))
        .hasMessage("file:2: this HAR file is damaged, cut short or past a limit of JSON");
    assertThat(panels(har(post("/_search", "{`a`: SECRET"))).get(0).problems())
        .containsExactly("The body is cut off, or is not JSON.");
  }

  @Test
  void aCommentAboveARequest_isItsTitle() {
    List<Panel> panels =
        panels(
            "# Top pages\n# More.\nGET a/_search\n"
                + SEARCH
                + "\nGET a/_search?routing=x\n"
                + SEARCH
                + "\nGET a/_search");

    assertThat(panels.get(0).title()).isEqualTo("Top pages");
    assertThat(panels.get(1).problems())
        .containsExactly("A search with [routing] in its URL cannot be measured.");
    assertThat(panels.get(2).isSkipped()).isTrue();
  }

  @Test
  void anotherRange_movesTheTimesOfARequest() {
    String search =
        "{`query`: {`bool`: {`filter`: [{`range`: {`at`: {`gt`: `now-1h`}}}, {`range`: {`n`: {`gt`: 5}}}]}}, `aggs`: {`h`: {`date_histogram`: {`extended_bounds`: {`min`: 1, `max`: 2}}}}}";
    Viewer viewer =
        new Viewer(
            Engine.ES7,
            Instant.EPOCH,
            "2026-03-01",
            "2026-03-02",
            null,
            Map.of(),
            Viewer.Extents.UNKNOWN);

    JsonNode moved = body(TestPanels.read(search).panels(viewer).get(0));

    assertThat(moved.findValues("range"))
        .containsExactly(
            json(
                "{`at`: {`gte`: `2026-03-01T00:00:00.000Z`, `lte`: `2026-03-02T00:00:00.000Z`, `format`: `strict_date_optional_time||epoch_millis`}}"),
            json("{`n`: {`gt`: 5}}"));
    assertThat(moved.findValue("extended_bounds"))
        .isEqualTo(json("{`min`: 1772323200000, `max`: 1772409600000}"));
  }

  @Test
  void aFileOfAnotherKind_isRefused() {
    assertThatThrownBy(() -> panels("{`city`: `Oslo`}"))
        .hasMessage("file:1: this is no search, dashboard or log: it has no [aggs], only [city]");
    assertThatThrownBy(() -> panels("[2026-03-01T10:00:00][INFO] started"))
        .hasMessage("file: this log has no entry of a search slow log");
  }
}
