package dev.shardlab.script.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement in the syntax tree. */
public sealed interface Statement {
  int offset();

  /** A block that is not {@code scoped} groups the variables of one declaration. */
  record Block(int offset, List<Statement> statements, boolean scoped) implements Statement {}

  record Declare(int offset, Type type, String name, @Nullable Expression value)
      implements Statement {}

  record Evaluate(int offset, Expression expression) implements Statement {}

  record If(int offset, Expression condition, Statement then, Statement otherwise)
      implements Statement {}

  /** {@code for}, {@code while} or, when it does not test first, {@code do}. */
  record Loop(
      int offset,
      Statement start,
      Expression condition,
      Statement advance,
      Statement body,
      boolean testsFirst)
      implements Statement {}

  record ForEach(int offset, Declare variable, Expression elements, Statement body)
      implements Statement {}

  record Jump(int offset, boolean breaks) implements Statement {}

  record Return(int offset, Expression value) implements Statement {}

  record Throw(int offset, Expression failure) implements Statement {}

  record Try(int offset, Statement body, List<Catch> catches) implements Statement {}

  record Catch(Declare variable, Statement body) {}

  record Function(int offset, Type returns, String name, List<Declare> parameters, Statement body)
      implements Statement {}
}
