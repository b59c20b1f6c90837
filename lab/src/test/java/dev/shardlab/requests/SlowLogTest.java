package dev.shardlab.requests;

import static dev.shardlab.requests.TestPanels.body;
import static dev.shardlab.requests.TestPanels.json;
import static dev.shardlab.requests.TestPanels.panels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SlowLogTest {
  private static final String SOURCE =
      "{`size`:0,`aggregations`:{`top`:{`terms`:{`field`:`a]b`}}}}";
  private static final String ESCAPED = SOURCE.replace("`", "\\`");
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  private static final List<String> FORMATS =
      List.of(
          "[2026-03-01T10:00:00,1][WARN ][i.s.s.query] [n] [logs][0] took[1s], took_millis[1000], search_type[QUERY_THEN_FETCH], total_shards[1], source["
              + SOURCE
              + "], id[x], ",
          "Mar  1 10:00:00 host app: [logs][0] took[1s], took_millis[1000], search_type[QUERY_THEN_FETCH], source["
              + ESCAPED
              + "], id[], ",
          "[2026-03-01T10:00:00,1][WARN ][c.s.r.slowlog] [n] took[1s], took_millis[1000], search_type[QUERY_THEN_FETCH], indices[logs], source["
              + SOURCE
              + "], id[]",
          "{`type`: `index_search_slowlog`, `component`: `i.s.s.query`, `message`: `[logs][0] took[1s], took_millis[1], source["
              + ESCAPED
              + "], id[], `}",
          "{`type`: `index_search_slowlog`, `component`: `i.s.s.query`, `message`: `[logs][0]`, `took_millis`: `1`, `source`: `"
              + ESCAPED
              + "`}",
          "{`log.level`: `WARN`, `elasticsearch.slowlog.message`: `[logs][0]`, `elasticsearch.slowlog.took_millis`: 1, `elasticsearch.slowlog.source`: `"
              + SOURCE.replace("`", "\\\\\\`")
              + "`}",
          "{`log`: `[logs][0] took[1s], took_millis[1], source["
              + ESCAPED
              + "], id[]\\n`, `stream`: `stdout`}");

  static List<String> formats() {
    return FORMATS;
  }

  private static String entry(int second, String shard, String phase, String source) {
    return "[%s][WARN ][i.s.s.%s] [n] %s took[1s], took_millis[1000], search_type[QUERY_THEN_FETCH], source[%s], id[],\n"
        .formatted(START.plusSeconds(second), phase, shard, source);
  }

  private static String search(int second, String user, String field) {
    long end = START.plusSeconds(second).toEpochMilli();
    return "{`size`:0,`query`:{`bool`:{`filter`:[{`term`:{`user`:{`value`:`%s`}}},{`range`:{`at`:{`from`:%d,`to`:%d}}}]}},`aggregations`:{`2`:{`terms`:{`field`:`%s`}}}}"
        .formatted(user, end - 3_600_000, end, field);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everyFormat_givesTheSearchAndItsIndex(String line) {
    List<Panel> panels = panels(line + "\r\n");

    assertThat(panels).hasSize(1);
    assertThat(body(panels.get(0))).isEqualTo(json(SOURCE));
    assertThat(panels.get(0).searches().get(0).index()).isEqualTo("logs");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aCutOffEntry_isCountedAndNamed(String line) {
    String cut = line.substring(0, line.indexOf("terms"));

    List<Panel> panels = panels(String.join("\n", line, cut, line, cut));

    assertThat(panels).hasSize(2);
    assertThat(panels.get(1).problems())
        .containsExactly("2 entries are cut off, on lines 2 and 4.");
  }

  @Test
  void aPrettyPrintedEntry_isRead_andASearchOfALogIsNoLog() {
    assertThat(body(panels(json(FORMATS.get(5)).toPrettyString()).get(0))).isEqualTo(json(SOURCE));
    assertThat(
            panels(
                    "{`query`: {`term`: {`stream`: `stdout`}}, `aggregations`: {`a`: {`avg`: {`field`: `took_millis`}}}}")
                .get(0)
                .kind())
        .isEqualTo("request");
  }

  @Test
  void searches_areCountedOnceWhateverTheirShards_andGroupedByShape() {
    StringBuilder log =
        new StringBuilder(entry(0, "[other][0]", "query", search(0, "ann", "page")));
    for (int second = 0; second < 600; second += 10) {
      for (String shard :
          List.of("[logs-2026.03.01][0]", "[logs-2026.03.01][1]", "[logs-2026.02.28][0]")) {
        log.append(entry(second, shard, "query", search(second, "ann", "url")));
      }
      log.append(entry(second, "[logs-2026.03.01][0]", "fetch", search(second, "ann", "url")));
    }

    List<Panel> panels = panels(log.toString());

    assertThat(panels)
        .extracting(Panel::title)
        .containsExactly("Count by Top 10 url", "Count by Top 10 page");
    assertThat(panels.get(0).searches().get(0).index()).isEqualTo("logs-*");
    assertThat(body(panels.get(0))).isEqualTo(json(search(590, "ann", "url")));
    assertThat(panels.get(0).recurrence())
        .isEqualTo(
            new Recurrence.Recorded(
                60,
                240,
                false,
                0,
                new TreeMap<>(
                    Map.of(
                        Duration.ofMinutes(1),
                        50L,
                        Duration.ofMinutes(10),
                        59L,
                        Duration.ofHours(1),
                        59L))));
  }

  @Test
  @Tag("limits")
  void aLineThatIsTooLong_isCutOff() {
    String log =
        entry(0, "[logs][0]", "query", search(0, "x".repeat(SlowLog.LONGEST_LINE), "url"))
            + FORMATS.get(0);

    assertThat(panels(log))
        .extracting(Panel::problems)
        .containsExactly(List.of(), List.of("1 entry is cut off, on line 1."));
  }

  @Test
  @Tag("limits")
  void shapesPastTheLimit_areCounted() {
    String log =
        IntStream.range(0, RequestShapes.MOST_SHAPES + 7)
            .mapToObj(n -> entry(n, "[logs][0]", "query", search(n, "ann", "f" + n)))
            .collect(Collectors.joining());

    List<Panel> panels = panels(log);

    assertThat(panels).hasSize(RequestShapes.MOST_SHAPES + 1);
    assertThat(panels.get(RequestShapes.MOST_SHAPES).problems().get(0))
        .startsWith("7 more entries");
  }

  @Test
  void aMangledLine_neverHarmsTheOthers() {
    Random random = TestPanels.random();
    String good = entry(0, "[good][0]", "query", search(0, "ann", "url"));
    TestPanels.rounds(2_000)
        .mapToObj(
            round ->
                TestPanels.mangle(
                    round % 2 == 0
                        ? good.replace("good", "bad")
                        : FORMATS.get(round % FORMATS.size()),
                    "[]{}`\\:,9-\n",
                    random))
        .forEach(
            line ->
                assertThat(panels(good + line + "\n" + good))
                    .anyMatch(
                        panel ->
                            panel.recurrence() instanceof Recurrence.Recorded log
                                && log.entries() == 2));
  }
}
