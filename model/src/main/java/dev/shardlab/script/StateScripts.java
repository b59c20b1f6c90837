package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import dev.shardlab.segment.ShardReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The scripts of a {@code scripted_metric} on one shard, which build a {@code state} for each
 * bucket. It is mutable, and confined to one search.
 */
public final class StateScripts {
  /** A bucket's own variables. Its init and combine scripts see each other's changes to params. */
  public static final class State {
    private final Map<String, Object> values = new HashMap<>();
    private final Map<String, Object> params;

    private State(Map<String, Object> params) {
      this.params = params;
    }
  }

  private final Variable state = new Variable(Type.DEF);
  private final Variable params = new Variable(Type.DEF);
  private final Script init;
  private final Script combine;
  private final Program initProgram;
  private final Program combineProgram;
  private final DocScript map;

  public StateScripts(
      Script init, Script map, Script combine, ShardReader reader, long seed, LongSupplier clock) {
    ScriptNode.OfLong now = clock::getAsLong;
    Map<String, ScriptNode> globals = Map.of("state", state, "params", params, Program.NOW, now);
    this.init = init;
    this.combine = combine;
    this.initProgram = init.compile(globals);
    this.map = new DocScript(map, reader, seed, Map.of(), Map.of("state", state, Program.NOW, now));
    this.combineProgram = combine.compile(globals);
  }

  /** The result of the reduce script, as the response shows it. */
  public static JsonNode reduce(Script script, List<ShardState> states) {
    List<@Nullable Object> opened = new ArrayList<>();
    states.forEach(state -> opened.add(state.open()));
    Program program =
        script.compile(
            Map.of(
                "states",
                Constant.of(opened),
                "params",
                Constant.of(JavaValues.toMap(script.params()))));
    return ScriptResults.toJson(ScriptResults.plain(run(script, program)), Json.object());
  }

  /** For the caller to move from segment to segment. */
  public DocScript mapScript() {
    return map;
  }

  public State init() {
    State fresh = new State(JavaValues.toMap(init.params()));
    state.set(fresh.values);
    params.set(fresh.params);
    run(init, initProgram);
    return fresh;
  }

  public void map(State bucket, int doc) {
    state.set(bucket.values);
    map.execute(doc);
  }

  public ShardState combine(State bucket) {
    Map<String, Object> own = JavaValues.toMap(combine.params());
    own.replaceAll(bucket.params::getOrDefault);
    state.set(bucket.values);
    params.set(own);
    return ShardState.of(run(combine, combineProgram));
  }

  private static @Nullable Object run(Script script, Program program) {
    try {
      return program.run();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }
}
