package dev.shardlab.script;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.JavaValues;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The script or the condition of an ingest processor. It is compiled once, and confined to one
 * thread.
 */
public final class IngestScript {
  private final Script script;
  private final Variable context = new Variable(Type.DEF);
  private final Variable params = new Variable(Type.DEF);
  private final Variable now = new Variable(Type.LONG);
  private final Program program;

  public IngestScript(Script script) {
    if (script.isExpression()) {
      throw EngineException.illegalArgument(
          "expression engine does not know how to handle script context [ingest]");
    }
    this.script = script;
    this.program = script.compile(Map.of("ctx", context, "params", params, Program.NOW, now));
  }

  /** Afterwards the document is of bounded size, and does not hold itself. */
  public void run(Map<String, Object> document, long nowMillis) {
    bind(document, nowMillis);
    try {
      program.run();
      new Budget().charge(document);
    } catch (ScriptError | Budget.Exceeded e) {
      // A failure handler may walk it next.
      document.values().removeIf(value -> !isWalkable(value));
      throw ScriptErrors.running(script, ScriptError.at(0, e));
    }
  }

  /** The script cannot change the document. */
  public boolean test(Map<String, Object> document, long nowMillis) {
    bind(readOnly(document), nowMillis);
    try {
      return program.test();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  private void bind(@Nullable Object document, long nowMillis) {
    now.setLong(nowMillis);
    context.set(document);
    // A copy, since the script may put a part of it into the document.
    params.set(JavaValues.toMap(script.params()));
  }

  private static boolean isWalkable(@Nullable Object value) {
    try {
      new Budget().chargeOrNull(value);
      return true;
    } catch (Budget.Exceeded e) {
      return false;
    }
  }

  private static @Nullable Object readOnly(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(key, readOnly(element)));
      return Collections.unmodifiableMap(copy);
    }
    return value instanceof List<?> list
        ? list.stream().map(IngestScript::readOnly).toList()
        : value;
  }
}
