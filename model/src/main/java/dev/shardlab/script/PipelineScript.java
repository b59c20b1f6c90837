package dev.shardlab.script;

import dev.shardlab.json.JavaValues;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A script that a pipeline runs for each bucket. It is mutable, and confined to one reduction. */
public final class PipelineScript {
  private final Script script;
  private final Map<String, Object> params;
  private final Variable window = new Variable(Type.DEF);
  private final Program program;

  /** The names are those of the pipeline's {@code buckets_path}. */
  public PipelineScript(Script script, Collection<String> names) {
    this.script = script;
    this.params = JavaValues.toMap(script.params());
    Map<String, ScriptNode> globals =
        new HashMap<>(Map.of("params", Constant.of(params), "values", window));
    if (script.isExpression()) {
      names.forEach(name -> globals.put(name, () -> params.get(name)));
    }
    this.program = script.compile(globals);
  }

  /** Sets {@code params.name}. */
  public void set(String name, @Nullable Double value) {
    params.put(name, value);
  }

  /** The number that the script gives, or null if it gives null. */
  public @Nullable Double number() {
    try {
      Object result = program.run();
      return result == null ? null : Conversions.number(result).doubleValue();
    } catch (ScriptError | ClassCastException e) {
      throw ScriptErrors.running(script, ScriptError.at(0, e));
    }
  }

  /** The number that the script gives for these {@code values}, or 0 if it gives none. */
  public double ofWindow(List<Double> values) {
    window.set(Collections.unmodifiableList(values));
    return Objects.requireNonNullElse(number(), 0.0);
  }

  public boolean test() {
    try {
      return script.isExpression() ? program.runAsDouble() == 1 : program.test();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }
}
