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
import java.util.regex.Pattern;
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

  /** The folders on operating a cluster, which are not counted. */
  private static final Pattern OPERATIONS =
      Pattern.compile(
          "(cat|cluster|nodes|snapshot)\\..*|search\\.backpressure"
              + "|indices\\.(stats|recovery|segments|shard_stores|upgrade|flush|shrink|split|clone)");

  /** Those of them that are run all the same. */
  private static final Set<String> SUPPORTED_OPERATIONS = Set.of("cluster.health");

  private final Specification specification = new Specification();
  private final List<Script> scripts = new ArrayList<>();
  private final Set<String> leftOut = new HashSet<>();

  RestSpecTest() throws IOException {
    for (String folder : specification.folders()) {
      if (!OPERATIONS.matcher(folder).matches() || SUPPORTED_OPERATIONS.contains(folder)) {
        scripts.addAll(specification.suite(folder));
      }
    }
    scripts.removeIf(script -> !script.appliesTo(ENGINE.version()));
    try (InputStream in = RestSpecTest.class.getResourceAsStream("left-out.yaml")) {
      for (JsonNode group : Specification.YAML.readTree(in)) {
        group.required("tests").forEach(name -> leftOut.add(name.asText()));
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> script_passesUnlessItIsLeftOut() {
    return scripts.stream().map(script -> dynamicTest(script.name(), () -> check(script)));
  }

  @Test
  void leftOut_namesOnlyScriptsThatExist() {
    assertThat(leftOut).isSubsetOf(scripts.stream().map(Script::name).toList());
  }

  /** The list can stand for the failures, because each script is held to it both ways. */
  @Test
  void atLeast95Percent_pass() {
    List<Script> counted =
        scripts.stream().filter(script -> !OPERATIONS.matcher(script.folder()).matches()).toList();
    long passed = counted.stream().filter(script -> !leftOut.contains(script.name())).count();
    double rate = (double) passed / counted.size();
    System.out.printf(
        "OpenSearch's REST tests: %d of %d pass (%.1f%%)%n", passed, counted.size(), 100 * rate);
    assertThat(rate).isGreaterThanOrEqualTo(0.95);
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
}
