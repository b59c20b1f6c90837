package dev.shardlab.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptLimitsTest {
  private static final Snapshot SHARD =
      TestShards.of("{'properties':{'n':{'type':'long'}}}", "{'n':1}");
  private static final String DOUBLING = "def l = [1]; for (int i = 0; i < 60; i++) l = [l, l]; ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) {}",
        "try { for (;;) {} } catch (Exception e) { return 1 }",
        "def s = 'ab'; while (true) s += s",
        "def s = 'ab'; while (true) s = s.replace('', s)",
        "def b = new StringBuilder('ab'); while (true) b.append(b)",
        "def l = [1]; while (true) l.addAll(l)",
        "new int[2000000000]",
        "String.format('%2000000000d', new def[] {1})",
        "def l = []; l.add(l); l",
        "def m = [:]; m.self = m; '' + m",
        DOUBLING + "l",
        DOUBLING + "l.hashCode()",
        DOUBLING + "[l: 1].size()",
        DOUBLING + "[1] == l",
        "def inner = [0]; def m = [new HashSet([inner]): 1]; "
            + DOUBLING
            + "inner[0] = l; m[new HashSet([[0]])]",
        "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' ==~ /(.*a){30}b/",
        "def f = []; f.add(x -> f.forEach(f[0])); f.forEach(f[0])"
      })
  void runawayScript_isStopped(String source) {
    assertThat(cause(source).type()).isEqualTo("painless_error");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        "[",
        "-",
        "!",
        "(int)",
        "1+",
        "if (true) ",
        "a.",
        "true?1:",
        "x=",
        "[].each(x->"
      })
  void deepNesting_isRefused(String level) {
    assertThat(cause(level.repeat(5000) + "b").reason()).contains("nested more than 200 levels");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "System.exit(0)",
        "''.getClass()",
        "''.class",
        "new File('x')",
        "Runtime.getRuntime()",
        "java.lang.Thread.sleep(1)",
        "System.nanoTime()",
        "Instant.now()",
        "int f(int n) { f(n) } f(1)"
      })
  void whatIsNotListed_isOutOfReach(String source) {
    assertThat(cause(source).reason()).containsAnyOf("not found", "cannot resolve", "Unknown call");
  }

  @Test
  void budget_isPerDocument() {
    DocScript script = bind("int n = 0; while (n < 900000) n++; n");
    assertThat(List.of(script.run(0), script.run(0))).containsExactly(900_000, 900_000);
  }

  @Test
  void error_pointsAtItsPlace() {
    assertThatThrownBy(() -> bind("doc['zz'].value").run(0))
        .isInstanceOfSatisfying(
            EngineException.class,
            error -> {
              assertThat(error.details().get("script_stack"))
                  .isEqualTo(List.of("doc['zz'].value", "    ^---- HERE"));
              assertThat(error.details().get("position"))
                  .hasToString("{\"offset\":4,\"start\":0,\"end\":15}");
              assertThat(error).hasRootCauseMessage("No field found for [zz] in mapping");
            });
  }

  private static DocScript bind(String source) {
    DocScript script = Script.of(source).bind(SHARD);
    script.segment(0);
    return script;
  }

  private static EngineException cause(String source) {
    EngineException error = catchThrowableOfType(EngineException.class, () -> bind(source).run(0));
    assertThat(error.type()).isEqualTo("script_exception");
    return (EngineException) error.getCause();
  }
}
