package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A report with every kind of section, whose keys, names and title try to be code. */
final class HostileReport {
  static final List<String> KEYS =
      List.of(
          "</script><script>attacked=1</script>",
          "\"><img src=x onerror=attacked=1>",
          "=1+1",
          "@SUM(A1)",
          "{a|b}",
          "{{title}} &amp; é");

  private static final String SCENARIO =
      """
      title: </title><img src=x onerror=attacked=1>
      steps:
        - load: {index: keys, file: keys.ndjson, shards: 3}
        - measure: {index: keys, trials: 20, search: %1$s}
        - explain: {index: keys, search: %1$s}
        - measure:
            index: keys
            trials: 20
            sweep: {shard_size: [6, 10, 40], name: [-a, <img src=x onerror=attacked=1>]}
            search: {aggs: {top: {terms: {field: k, size: 6, shard_size: $shard_size, missing: $name}}}}
        - advise: {index: keys, search: %1$s}
        - console: GET keys/_search?size=1
        - expect: {http_status: 200}
      """
          .formatted("{aggs: {<i top: {terms: {field: k, size: 6, shard_size: 6}}}}");

  private HostileReport() {}

  /** Returns the report's folder. */
  static Path write(Path directory) throws IOException {
    Files.writeString(
        directory.resolve("keys.ndjson"),
        IntStream.range(0, 150)
            .mapToObj(n -> n < 60 ? KEYS.get(n % KEYS.size()) : "plain" + n % 15)
            .map(key -> Json.object().put("k", key).toString())
            .collect(Collectors.joining("\n")));
    Files.writeString(directory.resolve("hostile.yaml"), SCENARIO);
    Path folder = directory.resolve("new/report");
    Invocation run = Invocation.of(directory, "", "run hostile.yaml --out " + folder);
    assertThat(run.err()).isEqualTo("Wrote new/report/report.html\n");
    return folder;
  }

  /** The audit of the bundled dashboard, with markup for the titles of its two wrong panels. */
  static Path writeAudit(Path directory) throws IOException {
    UnaryOperator<String> escape = text -> text.replace("\\", "\\\\").replace("\"", "\\\"");
    Files.writeString(
        directory.resolve("hostile.ndjson"),
        Files.readString(Path.of("shop-dashboard.ndjson"))
            .replace("Best sellers", KEYS.get(0))
            .replace("\"title\":\"Best customers", "\"title\":\"" + escape.apply(KEYS.get(1)))
            .replace("Revenue by day", "W".repeat(120)));
    Path folder = directory.resolve("audit");
    assertThat(
            Invocation.of(
                    directory,
                    "",
                    "audit shop.csv hostile.ndjson --shards 20 --what-if shards=5 --out " + folder)
                .status())
        .isZero();
    return folder;
  }
}
