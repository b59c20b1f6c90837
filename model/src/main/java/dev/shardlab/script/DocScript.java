package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Json;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Batch;
import dev.shardlab.script.runtime.ContextFunction;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.Kernel;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import dev.shardlab.segment.ShardReader;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A script over the documents of one shard. It is mutable, and confined to one search. */
public final class DocScript {
  private final Script script;
  private final LeafDocLookup document;
  private final SplittableRandom random;
  private final Map<String, ContextFunction> functions;
  private final Engine engine;
  private final Map<String, ScriptNode> variables;
  private IntToDoubleFunction scores = doc -> 0;
  private Variable value = new Variable(Type.DEF, Kind.DOUBLE);
  private Program program;

  /**
   * {@code functions} go by their signatures. A script that has any is a runtime field's, without
   * {@code _score}.
   */
  DocScript(Script script, ShardReader reader, long seed, Map<String, ContextFunction> functions) {
    this(script, reader, seed, functions, Map.of());
  }

  /** {@code variables} are further globals, such as the clock. */
  DocScript(
      Script script,
      ShardReader reader,
      long seed,
      Map<String, ContextFunction> functions,
      Map<String, ScriptNode> variables) {
    this.functions = functions;
    this.variables = variables;
    this.engine = reader.mapping().engine();
    this.random = new SplittableRandom(seed * 31 + reader.snapshot().shard());
    this.script = script;
    this.document = new LeafDocLookup(reader, script.isExpression());
    this.program = compile();
    // A list or a map among the params can carry something from one run to the next.
    if (!script.isDeterministic()
        || script.params().valueStream().anyMatch(JsonNode::isContainerNode)) {
      document.disableResultCache();
    }
  }

  /** Moves to the segment that the next documents belong to. */
  public void segment(int segment) {
    document.enter(segment);
  }

  /** Sets {@code _value}. The script is compiled again if the kind of value has changed. */
  public void setValue(long next) {
    valueOf(Kind.LONG).setLong(next);
  }

  public void setValue(double next) {
    valueOf(Kind.DOUBLE).setDouble(next);
  }

  public void setValue(@Nullable Object next) {
    valueOf(Kind.OBJECT).set(next);
  }

  /** Sets the source of {@code _score}: a function of a document of the current segment. */
  public void setScores(IntToDoubleFunction source) {
    scores = source;
  }

  /** The result: null, a number, string, boolean, date or point, or a list or map of these. */
  public @Nullable Object run(int doc) {
    document.moveTo(doc);
    try {
      return ScriptResults.plain(program.run());
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  /** Runs it for what it changes. */
  public void execute(int doc) {
    document.moveTo(doc);
    try {
      program.execute();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  public JsonNode runAsJson(int doc) {
    return ScriptResults.toJson(run(doc), Json.object());
  }

  /** Whether the result is known to be one number, given that any {@code _value} is a number. */
  public boolean isNumeric() {
    return program.givesNumber();
  }

  public double runAsDouble(int doc) {
    document.moveTo(doc);
    try {
      return program.runAsDouble();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  /** The result of a script that must give a string. */
  public String runAsString(int doc) {
    document.moveTo(doc);
    try {
      return program.runAsString();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  /** The result of a script that must give true or false. */
  public boolean test(int doc) {
    document.moveTo(doc);
    try {
      return script.isExpression() ? program.runAsDouble() != 0 : program.test();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  /**
   * Gives what {@link #runAsDouble} would for each document, as {@link Encoding#DOUBLE} stores it.
   * This and the other methods for many documents return false where they have no shortcut or a run
   * fails. The caller then runs the documents one by one.
   */
  public boolean runAllAsDoubles(int[] docs, int count, long[] into) {
    if (!read(program.numbers(), docs, count, into)) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      into[i] = Encoding.encodeDouble(Kernel.number(into[i]));
    }
    return true;
  }

  /** Gives what {@link #test} would for each document, as 0 or 1. */
  public boolean testAll(int[] docs, int count, long[] into) {
    return program.kind() == Kind.BOOLEAN && runAll(docs, count, into);
  }

  /** Gives what {@link #run} would for each document, as a code for {@link #result}. */
  public boolean runAll(int[] docs, int count, long[] into) {
    return read(program.results(), docs, count, into);
  }

  public Object result(long code) {
    Kind kind = program.kind();
    if (kind == Kind.BOOLEAN) {
      return code != 0;
    }
    return kind.isWhole()
        ? Conversions.box(kind, code)
        : Conversions.box(kind, Kernel.number(code));
  }

  /**
   * Gives what {@code run} would for each document, but calls it only once for documents with equal
   * field values.
   *
   * @param run the same function at every call, which runs this script without a {@code _value}; it
   *     is empty if the result is not one long
   */
  public boolean runEachDistinct(
      int[] docs, int count, long[] into, IntFunction<OptionalLong> run) {
    ScriptResultCache known = document.resultCache();
    try {
      return known != null && known.read(docs, count, into, run) && known == document.resultCache();
    } catch (EngineException failure) {
      return false;
    }
  }

  private boolean read(@Nullable Batch batch, int[] docs, int count, long[] into) {
    if (batch == null || document.mayFail()) {
      return false;
    }
    try {
      batch.read(docs, count, into);
      return true;
    } catch (ArithmeticException | IllegalStateException failure) {
      return false;
    }
  }

  private Variable valueOf(Kind kind) {
    if (value.kind() != kind) {
      value = new Variable(Type.DEF, kind);
      program = compile();
    }
    return value;
  }

  private Program compile() {
    ScriptNode.OfDouble score =
        () -> {
          document.disableResultCache();
          return scores.applyAsDouble(document.doc());
        };
    Map<String, ScriptNode> globals =
        new HashMap<>(Map.of("doc", document.node(), "_value", value, "_score", score));
    globals.put("params", new Params(script.params(), document::source));
    globals.put(Program.RANDOM, (ScriptNode.OfDouble) random::nextDouble);
    globals.putAll(variables);
    globals.putAll(VectorFunctions.of(document, engine));
    globals.putAll(ScoreFunctions.ALL);
    if (engine.has(ScriptTraits.FIELD_FUNCTIONS)) {
      globals.putAll(ScriptField.functions(document));
    }
    if (!functions.isEmpty()) {
      globals.keySet().removeAll(Set.of("_value", "_score"));
      globals.putAll(functions);
    }
    return script.compile(globals);
  }
}
