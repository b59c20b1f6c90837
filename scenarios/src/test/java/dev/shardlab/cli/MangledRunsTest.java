package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A scenario with a wrong value in it runs, or is refused in one line. */
class MangledRunsTest {
  private static final int ROUNDS = Integer.getInteger("mangled.rounds", 12);
  private static final Duration HANG = Duration.ofMinutes(1);
  private static final int CRASH = 3;
  private static final Pattern VALUE =
      Pattern.compile("(?<=: |\\[|, )([\\w.$]+(?![\\w.]*:)|\\{[^{}]*}|\\[[^\\[\\]]*])");

  /** No large numbers, since a run may rightly take as long as it is asked to. */
  private static final List<String> ODDITIES =
      List.of(
          "0", "1", "-1", "0.5", "7", "0s", "1ms", "null", "true", "''", "'*'", "{}", "[]",
          "[0, 0]", "a", "b", "k", "n", "at", "_id", "$cut");

  private static final List<String> SCENARIOS =
      List.of(
          """
          cluster: {engine: os3, cores: 4}
          steps:
            - load: {index: a, generate: {k: {values: 20}, n: {values: 9, type: long}}, documents: 60, shards: 3}
            - reindex: {from: a, to: b, shards: 2}
            - measure: {index: b, trials: 3, sweep: {cut: [2, 4]}, search: {aggs: {t: {terms: {field: k, size: 2, shard_size: $cut}, aggs: {p: {percentiles: {field: n}}}}}}}
            - explain: {index: a, search: {aggs: {t: {terms: {field: k, size: 2, shard_size: 2}}}}}
            - advise: {index: a, confidence: 0.5, search: {aggs: {t: {terms: {field: k, size: 2}}, c: {cardinality: {field: n}}}}}
            - console: GET a/_count
            - expect: {count: 60}
          """,
          """
          cluster: {nodes: 3, simulation: {patience: 2s, detection: 1s}}
          steps:
            - load: {index: a, generate: weblogs, documents: 30, shards: 2}
            - fault: {slow: 1, by: 2}
            - advance: 1s
            - workload:
                for: 2s
                clients:
                  users: {rate: 3, send: GET a/_search}
                  ingest: {write: a, generate: weblogs, rate: 2, batch: 2}
                faults: [{at: 1s, partition: [0]}, {at: 1s, lose: 0.05}, {at: 1s, restart: 1}]
          """);

  @TempDir Path directory;

  @Test
  void noValue_givesAStackTrace() throws IOException {
    for (String scenario : SCENARIOS) {
      assertThat(run(scenario).err()).isEqualTo("Wrote report/report.html\n");
    }
    SplittableRandom random = new SplittableRandom(Long.getLong("mangled.seed", 1));
    Map<String, String> defects = new TreeMap<>();
    Set<Integer> statuses = new HashSet<>();
    for (int round = 0; round < ROUNDS; round++) {
      String scenario = SCENARIOS.get(round % SCENARIOS.size());
      List<MatchResult> values = VALUE.matcher(scenario).results().toList();
      MatchResult value = values.get(random.nextInt(values.size()));
      String mangled =
          scenario.substring(0, value.start())
              + ODDITIES.get(random.nextInt(ODDITIES.size()))
              + scenario.substring(value.end());
      Invocation run = run(mangled);
      statuses.add(run.status());
      if (run.status() == CRASH && run.err().contains(".java:")) {
        defects.put(run.err().lines().limit(4).collect(Collectors.joining()), mangled);
      }
    }
    assertThat(defects).isEmpty();
    assertThat(statuses).contains(0, 2);
  }

  private Invocation run(String scenario) throws IOException {
    Files.writeString(directory.resolve("a.yaml"), scenario);
    return assertTimeoutPreemptively(
        HANG,
        () -> Invocation.of(directory, "", "run a.yaml --out " + directory.resolve("report")),
        scenario);
  }
}
