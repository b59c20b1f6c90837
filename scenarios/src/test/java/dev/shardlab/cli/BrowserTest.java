package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a report in Chromium, if that is on the PATH. */
class BrowserTest {
  private static final Optional<Path> CHROMIUM =
      Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
          .map(directory -> Path.of(directory, "chromium"))
          .filter(Files::isExecutable)
          .findFirst();

  /** Opens the tooltip of every point of every chart, and leaves what it saw in the page. */
  private static final String PROBE =
      """
      <script>
      const tooltips = [];
      const charts = [...document.querySelectorAll('[data-chart]')].map(element => {
        const chart = echarts.getInstanceByDom(element);
        chart.getOption().series[0].data.forEach((point, dataIndex) => {
          chart.dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex});
          tooltips.push(element.dataset.shape + ': ' + element.querySelector('.tooltip')?.textContent);
        });
        return element.dataset.shape + ': ' + element.querySelector('svg').textContent;
      });
      document.body.dataset.seen = encodeURIComponent(JSON.stringify({
        charts, tooltips, errors,
        attacked: Boolean(window.attacked),
        scripts: document.scripts.length,
        foreign: document.querySelectorAll('img, iframe, link').length,
        fetched: performance.getEntriesByType('resource').length,
        cells: [...document.querySelectorAll('td')].map(cell => cell.textContent.trim())}));
      </script>
      """;

  /** Lists whatever scrolls sideways, reaches past its card or chart, or ends in an ellipsis. */
  private static final String RULER =
      """
      <script>
      document.querySelectorAll('details').forEach(details => { details.open = true; });
      const sticksOut = (inner, outer) => {
        const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
        return a.width > 0 && (a.left < b.left - 1 || a.right > b.right + 1);
      };
      const cutOff = [
        ...[...document.querySelectorAll('html, section, .grid, pre')].filter(box => box.scrollWidth > box.clientWidth + 1),
        ...[...document.querySelectorAll('td, p, h2, h3, dd')].filter(part => sticksOut(part, part.closest('section, body'))),
        ...[...document.querySelectorAll('svg text')].filter(text => sticksOut(text, text.closest('section')) || /[.]{3}$/.test(text.textContent))];
      parent.postMessage(JSON.stringify({
        width: innerWidth,
        cutOff: cutOff.map(part => part.tagName + ': ' + part.textContent.slice(0, 60)),
        foreign: document.querySelectorAll('img').length + (window.attacked ? 1 : 0),
        firstHeadings: [...document.querySelectorAll('#section-1 :is(h2, h3)')].map(heading => heading.textContent),
        firstCharts: document.querySelectorAll('#section-1 svg').length}), '*');
      </script>
      """;

  @TempDir Path directory;
  private Path page;

  @BeforeEach
  void writeReport() throws IOException {
    assumeTrue(CHROMIUM.isPresent(), "chromium is not on the PATH");
    page = HostileReport.write(directory).resolve("report.html");
  }

  @Test
  void thePage_drawsEveryChart_underItsOwnSecurityPolicy() throws Exception {
    String shown = open(page);

    assertThat(count(shown, "<svg ")).isEqualTo(count(shown, " data-shape=")).isGreaterThan(3);
  }

  /** The policy is taken out, both for the probe and so that escaping alone has to hold. */
  @Test
  void hostileKeys_stayText_inTablesChartsAndTooltips() throws Exception {
    String listener =
        "<script>const errors = []; onerror = message => errors.push(message);</script>";
    Files.writeString(
        page,
        Files.readString(page)
                .replaceFirst("<meta http-equiv=\"Content-Security-Policy\".*", listener)
            + PROBE);

    JsonNode seen = seenIn(open(page));

    assertThat(seen.get("errors")).isEmpty();
    assertThat(seen.get("attacked").asBoolean()).isFalse();
    assertThat(seen.get("scripts").asInt()).isEqualTo(3);
    assertThat(seen.get("foreign").asInt() + seen.get("fetched").asInt()).isZero();
    for (String key : HostileReport.KEYS) {
      assertThat(texts(seen, "cells")).anyMatch(cell -> cell.endsWith(key));
      assertThat(texts(seen, "tooltips"))
          .anyMatch(text -> text.startsWith("bars: " + key))
          .anyMatch(text -> text.startsWith("heatmap: " + key));
    }
    assertThat(texts(seen, "charts"))
        .anyMatch(
            text -> text.startsWith("bars") && text.contains("=1+1") && text.contains("{a|b}"));
    assertThat(texts(seen, "tooltips"))
        .anyMatch(text -> text.startsWith("lines: shard_size") && text.contains("<img"));
  }

  @ParameterizedTest
  @ValueSource(ints = {390, 1280})
  void nothingIsCutOff_andMarkupInPanelTitlesStaysText(int width) throws Exception {
    JsonNode ofScenario = measure(page, width);
    JsonNode ofAudit = measure(HostileReport.writeAudit(directory).resolve("report.html"), width);

    for (JsonNode seen : List.of(ofScenario, ofAudit)) {
      assertThat(seen.get("width").asInt()).isEqualTo(width);
      assertThat(seen.get("cutOff")).isEmpty();
      assertThat(seen.get("foreign").asInt()).isZero();
    }
    assertThat(texts(ofAudit, "firstHeadings"))
        .containsExactly(
            "2 of 4 panels are wrong.", HostileReport.KEYS.get(1), HostileReport.KEYS.get(0));
    assertThat(ofAudit.get("firstCharts").asInt()).isEqualTo(2);
  }

  /** Chromium's window is never as narrow as a phone, so the page is put into a frame. */
  private JsonNode measure(Path report, int width) throws IOException, InterruptedException {
    Files.writeString(
        report,
        Files.readString(report).replaceFirst("<meta http-equiv=\"Content-Security-Policy\".*", "")
            + RULER);
    Path frame = report.resolveSibling("frame.html");
    Files.writeString(
        frame,
        "<body><script>onmessage = event => { document.body.dataset.seen = encodeURIComponent(event.data); };</script><iframe src=report.html width=%d height=900></iframe>"
            .formatted(width));
    return seenIn(open(frame));
  }

  private static JsonNode seenIn(String dom) {
    Matcher left = Pattern.compile(" data-seen=\"([^\"]*)").matcher(dom);
    assertThat(left.find()).as("the probe ran to its end").isTrue();
    return Json.parse(URLDecoder.decode(left.group(1), StandardCharsets.UTF_8));
  }

  private String open(Path file) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(CHROMIUM.orElseThrow().toString()));
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1400,1000",
            "--hide-scrollbars",
            "--virtual-time-budget=5000",
            "--user-data-dir=" + directory.resolve("profile"),
            "--dump-dom",
            file.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox"); // Chromium will not start as root with it.
    }
    Path dom = directory.resolve("dom.html");
    Path log = directory.resolve("chromium.log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium finished").isTrue();
      assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      browser.destroy();
    }
    return Files.readString(dom);
  }

  /** In the page's body, before its script. */
  private static long count(String page, String markup) {
    return Pattern.compile(Pattern.quote(markup))
        .matcher(page.substring(0, page.indexOf("</main>")))
        .results()
        .count();
  }

  private static List<String> texts(JsonNode seen, String name) {
    return seen.get(name).valueStream().map(JsonNode::asText).toList();
  }
}
