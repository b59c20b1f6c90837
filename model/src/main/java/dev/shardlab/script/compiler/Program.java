package dev.shardlab.script.compiler;

import dev.shardlab.script.runtime.Batch;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.Parser;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A compiled script. It holds its own variables, so it is confined to one thread. */
public final class Program {
  /** The name of the global that answers {@code Math.random()}, where a seed is available. */
  public static final String RANDOM = "Math.random";

  /** The name of the global that gives the cluster's time, where there is a clock. */
  public static final String NOW = "System.currentTimeMillis";

  private final Compilation compilation;
  private final Budget budget;
  private final ScriptNode result;
  private final @Nullable Batch numbers;
  private final @Nullable Batch results;

  private Program(Compilation compilation, ScriptNode result, @Nullable Expression onlyValue) {
    this.compilation = compilation;
    this.budget = compilation.budget();
    this.result = result;
    BatchCompiler batches = new BatchCompiler(compilation);
    this.numbers =
        onlyValue != null && result.givesNumber() ? batchOf(batches.number(onlyValue)) : null;
    this.results =
        onlyValue != null && result.kind() != Kind.OBJECT
            ? batchOf(batches.compile(onlyValue))
            : null;
  }

  /** Compiles Painless. The globals are the variables of its context, such as {@code doc}. */
  public static Program painless(String source, Map<String, ScriptNode> globals) {
    Parser.Tree tree = Parser.parse(source);
    Compilation compilation = new Compilation(globals, tree.reassigned());
    return new Program(
        compilation,
        new StatementCompiler(compilation, Type.DEF).routine(tree.body()),
        StatementCompiler.onlyValue(tree.body()));
  }

  /** Compiles a Lucene expression, in which every value is a double. */
  public static Program expression(String source, Map<String, ScriptNode> globals) {
    Compilation compilation = new Compilation(globals, Set.of());
    return new Program(
        compilation,
        new LuceneExpressionCompiler(compilation).script(Parser.parse(source).body()),
        null);
  }

  public boolean givesNumber() {
    return result.givesNumber();
  }

  /** {@link #runAsDouble} for many documents at once, if the script is simple enough. */
  public @Nullable Batch numbers() {
    return numbers;
  }

  /** The same for {@link #run}, where every result is of the one {@link #kind}. */
  public @Nullable Batch results() {
    return results;
  }

  public Kind kind() {
    return result.kind();
  }

  /** The result, which is safe to walk: it is of bounded size and does not hold itself. */
  public @Nullable Object run() {
    budget.reset();
    try {
      return budget.chargeOrNull(result.get());
    } catch (RuntimeException | StackOverflowError e) {
      throw withOffset(e);
    }
  }

  /** Runs it for what it changes. */
  public void execute() {
    budget.reset();
    try {
      result.get();
    } catch (RuntimeException | StackOverflowError e) {
      throw withOffset(e);
    }
  }

  public double runAsDouble() {
    budget.reset();
    try {
      return result.asDouble();
    } catch (RuntimeException | StackOverflowError e) {
      throw withOffset(e);
    }
  }

  public String runAsString() {
    budget.reset();
    try {
      return Conversions.as(String.class, result.get());
    } catch (RuntimeException | StackOverflowError e) {
      throw withOffset(e);
    }
  }

  public boolean test() {
    budget.reset();
    try {
      return result.test();
    } catch (RuntimeException | StackOverflowError e) {
      throw withOffset(e);
    }
  }

  /**
   * The stack can still run out inside Java's regular expressions, which recurse on some repeats.
   */
  private ScriptError withOffset(Throwable failure) {
    return ScriptError.at(
        compilation.running,
        failure instanceof RuntimeException exception
            ? exception
            : new Budget.Exceeded("The script ran out of stack."));
  }

  private static @Nullable Batch batchOf(Batches.@Nullable Typed typed) {
    return typed == null ? null : typed.batch();
  }
}
