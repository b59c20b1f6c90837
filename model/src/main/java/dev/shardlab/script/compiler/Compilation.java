package dev.shardlab.script.compiler;

import dev.shardlab.json.Options;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.ContextFunction;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.DepthLimit;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Statement;
import dev.shardlab.script.syntax.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all the parts of one script share: its names, its budget and its limit of depth. */
final class Compilation {
  /** A function that the script declares. */
  record Routine(List<Variable> parameters, ScriptNode body) {
    @Nullable Object call(@Nullable Object[] arguments, Budget budget) {
      budget.step();
      if (arguments.length != parameters.size()) {
        throw new IllegalArgumentException(
            "the lambda must take " + arguments.length + " parameters");
      }
      for (int i = 0; i < arguments.length; i++) {
        parameters.get(i).set(arguments[i]);
      }
      return body.get();
    }
  }

  /** The offset of the statement that is running, for failures without an offset of their own. */
  int running;

  private final Budget budget = new Budget();
  private final DepthLimit depth = new DepthLimit();
  private final Set<String> reassigned;
  private final @Nullable ScriptNode now;
  private final Map<String, Routine> functions = new HashMap<>();
  private Map<String, ScriptNode> globals;
  private Map<String, Variable> locals = new HashMap<>();

  Compilation(Map<String, ScriptNode> globals, Set<String> reassigned) {
    this.globals = globals;
    this.reassigned = reassigned;
    this.now = globals.get(Program.NOW);
  }

  LongSupplier clock() {
    return () -> {
      if (now == null) {
        throw new IllegalStateException(
            "reading the clock in this kind of script is not supported by Shardlab: pass the time in [params]");
      }
      return now.asLong();
    };
  }

  Budget budget() {
    return budget;
  }

  <T> T deeper(int offset, Supplier<T> compile) {
    return depth.deeper(offset, compile);
  }

  /** Compiles something whose variables end with it. */
  <T> T inScope(Supplier<T> compile) {
    Map<String, Variable> outer = locals;
    locals = new HashMap<>(outer);
    T compiled = compile.get();
    locals = outer;
    return compiled;
  }

  /** A function sees only its parameters, and only the functions above it: so none can recurse. */
  void define(Statement.Function function) {
    Map<String, ScriptNode> outerGlobals = globals;
    Map<String, Variable> outerLocals = locals;
    globals = Map.of();
    locals = new HashMap<>();
    functions.put(
        function.name() + "/" + function.parameters().size(),
        routine(function.parameters(), function.body(), function.returns()));
    globals = outerGlobals;
    locals = outerLocals;
  }

  Routine routine(List<Statement.Declare> parameters, Statement body, Type returns) {
    return inScope(
        () ->
            new Routine(
                parameters.stream().map(this::declare).toList(),
                new StatementCompiler(this, returns).routine(body)));
  }

  @Nullable ContextFunction contextFunction(String signature) {
    return globals.get(signature) instanceof ContextFunction function ? function : null;
  }

  @Nullable Routine function(String signature) {
    return functions.get(signature);
  }

  Variable declare(Statement.Declare declaration) {
    return declare(declaration, Kind.of(declaration.type()));
  }

  /** A def that is never assigned again keeps the kind of its first value. */
  Variable declare(Statement.Declare declaration, Kind first) {
    boolean keepsKind =
        declaration.type().equals(Type.DEF) && !reassigned.contains(declaration.name());
    Variable variable =
        new Variable(declaration.type(), keepsKind ? first : Kind.of(declaration.type()));
    if (locals.put(declaration.name(), variable) != null) {
      throw ScriptError.at(
          declaration.offset(), "variable [" + declaration.name() + "] is already defined");
    }
    return variable;
  }

  @Nullable Variable local(String name) {
    return locals.get(name);
  }

  ScriptNode resolve(Expression.Name name) {
    ScriptNode node =
        locals.containsKey(name.name()) ? locals.get(name.name()) : globals.get(name.name());
    if (node == null) {
      String hint =
          Options.suggestion(
              name.name(),
              Stream.concat(locals.keySet().stream(), globals.keySet().stream()).sorted().toList());
      throw ScriptError.at(name.offset(), "cannot resolve symbol [" + name.name() + "]" + hint);
    }
    return node;
  }
}
