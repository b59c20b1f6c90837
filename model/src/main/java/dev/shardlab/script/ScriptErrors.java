package dev.shardlab.script;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.UnparseableDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Failures of scripts as the engines' {@code script_exception}. */
final class ScriptErrors {
  /** How much of the source is shown on each side of the place. */
  private static final int CONTEXT = 25;

  private ScriptErrors() {}

  static EngineException compiling(Script script, ScriptError error) {
    return describe(script, "compile error", error);
  }

  static EngineException running(Script script, ScriptError error) {
    return describe(script, "runtime error", error);
  }

  private static EngineException describe(Script script, String reason, ScriptError error) {
    String source = script.source();
    int offset = error.offset();
    int start = Math.max(0, offset - CONTEXT);
    int end = Math.min(source.length(), offset + CONTEXT);
    String lead = start > 0 ? "... " : "";
    String excerpt = lead + source.substring(start, end) + (end < source.length() ? " ..." : "");
    return EngineException.badRequest("script_exception", reason)
        .with(
            "script_stack",
            List.of(excerpt, " ".repeat(lead.length() + offset - start) + "^---- HERE"))
        .with("script", source)
        .with("lang", script.lang())
        .with("position", Json.object().put("offset", offset).put("start", start).put("end", end))
        .causedBy(cause(error.failure()));
  }

  private static EngineException cause(RuntimeException failure) {
    if (failure instanceof EngineException refusal) {
      return refusal;
    }
    String name =
        failure instanceof Budget.Exceeded
            ? "PainlessError"
            : failure instanceof UnparseableDate
                ? "ParseException"
                : failure.getClass().getSimpleName();
    String type = name.replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    return EngineException.badRequest(type, Objects.requireNonNullElse(failure.getMessage(), name));
  }
}
