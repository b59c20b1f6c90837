package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.Node;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import dev.shardlab.segment.Snapshot;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A script over the documents of one shard. It is mutable, and confined to one search. */
public final class DocScript {
  private final Script script;
  private final Document document;
  private final SplittableRandom random;
  private IntToDoubleFunction scores = doc -> 0;
  private Variable value = new Variable(Type.DEF, Kind.DOUBLE);
  private Program program;

  DocScript(Script script, Snapshot snapshot, long seed) {
    this.random = new SplittableRandom(seed * 31 + snapshot.shard());
    this.script = script;
    this.document = new Document(snapshot, script.isFormula());
    this.program = compile();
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
      return PlainData.plain(program.run());
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
    }
  }

  public JsonNode runAsJson(int doc) {
    return PlainData.toJson(run(doc), Json.object());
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

  /** The result of a script that must give true or false. */
  public boolean test(int doc) {
    document.moveTo(doc);
    try {
      return script.isFormula() ? program.runAsDouble() != 0 : program.test();
    } catch (ScriptError e) {
      throw ScriptErrors.running(script, e);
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
    Node.OfDouble score = () -> scores.applyAsDouble(document.doc());
    return script.compile(
        Map.of(
            "doc",
            document.node(),
            "params",
            new Params(script.params(), document::source),
            "_value",
            value,
            "_score",
            score,
            Program.RANDOM,
            (Node.OfDouble) random::nextDouble));
  }
}
