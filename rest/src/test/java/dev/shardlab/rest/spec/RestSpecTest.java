package dev.shardlab.rest.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.rest.RestApi;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * Runs OpenSearch's own REST tests. Each must pass, or fail and be named in {@code left-out.yaml}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestSpecTest {
  private static final Engine ENGINE = Engine.OS2;

  private final Specification specification = new Specification();
  private final List<Script> aggregations = scripts("search.aggregation");
  private final List<Script> documents =
      scripts(
          "index", "create", "get", "update", "delete", "bulk", "mget", "count", "msearch",
          "scroll");
  private final List<Script> indices =
      scripts(
          "indices.open",
          "indices.rollover",
          "indices.get_alias",
          "indices.put_index_template",
          "indices.simulate_index_template",
          "indices.simulate_template",
          "cluster.health");
  private final Set<String> leftOut = new HashSet<>();

  RestSpecTest() throws IOException {
    try (InputStream in = RestSpecTest.class.getResourceAsStream("left-out.yaml")) {
      for (JsonNode group : Specification.YAML.readTree(in)) {
        group.required("tests").forEach(name -> leftOut.add(name.asText()));
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> script_passesUnlessItIsLeftOut() {
    return all().map(script -> dynamicTest(script.name(), () -> check(script)));
  }

  @Test
  void leftOut_namesOnlyScriptsThatExist() {
    assertThat(leftOut).isSubsetOf(all().map(Script::name).toList());
  }

  @Test
  void aggregations_passAtLeast95Percent() {
    List<Script> counted =
        aggregations.stream().filter(script -> !script.readsProfileOutput()).toList();
    assertThat(passRate("aggregation", counted)).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void documents_passAtLeast90Percent() {
    assertThat(passRate("document", documents)).isGreaterThanOrEqualTo(0.90);
  }

  private void check(Script script) {
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(ENGINE))) {
      ScriptRun run = new ScriptRun(specification, new RestApi(cluster));
      if (leftOut.contains(script.name())) {
        assertThatThrownBy(
                () -> run.play(script), "%s passes: take it off left-out.yaml", script.name())
            .isInstanceOf(AssertionError.class);
      } else {
        run.play(script);
      }
    }
  }

  /** The list can stand for the failures, because each script is held to it both ways. */
  private double passRate(String kind, List<Script> scripts) {
    long passed = scripts.stream().filter(script -> !leftOut.contains(script.name())).count();
    double rate = (double) passed / scripts.size();
    System.out.printf(
        "OpenSearch's %s tests: %d of %d pass (%.1f%%)%n",
        kind, passed, scripts.size(), 100 * rate);
    return rate;
  }

  private Stream<Script> all() {
    return Stream.of(aggregations, documents, indices).flatMap(List::stream);
  }

  private List<Script> scripts(String... suites) throws IOException {
    List<Script> scripts = new ArrayList<>();
    for (String suite : suites) {
      scripts.addAll(specification.suite(suite));
    }
    scripts.removeIf(script -> !script.appliesTo(ENGINE.version()));
    return scripts;
  }
}
