package dev.shardlab.script;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.JavaValues;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.syntax.ScriptError;
import java.util.Map;

/** A script that changes a document through {@code ctx}. */
public final class UpdateScript {
  private UpdateScript() {}

  /**
   * Runs the script.
   *
   * @param context {@code _source}, {@code op} and metadata such as {@code _id}; it is not changed
   * @return {@code ctx} as the script left it
   */
  public static ObjectNode run(Script script, ObjectNode context) {
    Map<String, Object> changed = JavaValues.toMap(context);
    Program program =
        script.compile(
            Map.of(
                "ctx",
                Constant.of(changed),
                "params",
                Constant.of(JavaValues.toMap(script.params())),
                Program.NOW,
                Constant.of(context.path("_now").asLong())));
    try {
      program.run();
      return (ObjectNode)
          ScriptResults.toJson(ScriptResults.plain(new Budget().charge(changed)), context);
    } catch (ScriptError | Budget.Exceeded | UnsupportedOperationException e) {
      throw ScriptErrors.running(script, ScriptError.at(0, e));
    }
  }
}
