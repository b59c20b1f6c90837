package dev.shardlab.script.compiler;

import dev.shardlab.script.runtime.BranchNode;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Statement;
import dev.shardlab.script.syntax.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compiles the body of a script, a function or a lambda. */
final class StatementCompiler {
  private static final ScriptNode BREAK = () -> "break";
  private static final ScriptNode CONTINUE = () -> "continue";

  /** Returns null to go on, BREAK or CONTINUE, or the node whose value the body returns. */
  @FunctionalInterface
  private interface Action {
    @Nullable ScriptNode run();
  }

  private record Handler(Variable failure, Action body) {}

  private final Compilation compilation;
  private final Budget budget;
  private final ExpressionCompiler expressions;
  private final Type returns;
  private final List<ScriptNode> returned = new ArrayList<>();
  private int loops;

  StatementCompiler(Compilation compilation, Type returns) {
    this.compilation = compilation;
    this.budget = compilation.budget();
    this.expressions = new ExpressionCompiler(compilation);
    this.returns = returns;
  }

  ScriptNode routine(Statement body) {
    Action action = compile(body, true);
    if (onlyValue(body) != null) {
      return returned.get(0);
    }
    if (returned.isEmpty() || !alwaysReturns(body)) {
      returned.add(Constant.NULL);
    }
    return new BranchNode(returned, () -> Objects.requireNonNullElse(action.run(), Constant.NULL));
  }

  /** The value of the last statement of a body is its result. */
  private Action compile(Statement statement, boolean last) {
    return compilation.deeper(statement.offset(), () -> dispatch(statement, last));
  }

  private Action dispatch(Statement statement, boolean last) {
    if (statement instanceof Statement.Block block) {
      return block.scoped() ? compilation.inScope(() -> block(block, last)) : block(block, last);
    } else if (statement instanceof Statement.Declare declaration) {
      return declare(declaration);
    } else if (statement instanceof Statement.Evaluate evaluate) {
      return last ? returning(evaluate.offset(), evaluate.expression()) : effect(evaluate);
    } else if (statement instanceof Statement.Return exit) {
      return returning(exit.offset(), exit.value());
    } else if (statement instanceof Statement.If choice) {
      return choose(choice, last);
    } else if (statement instanceof Statement.Loop loop) {
      return compilation.inScope(() -> loop(loop));
    } else if (statement instanceof Statement.ForEach each) {
      return compilation.inScope(() -> forEach(each));
    } else if (statement instanceof Statement.Jump jump) {
      if (loops == 0) {
        throw ScriptError.at(jump.offset(), "break and continue must be inside a loop");
      }
      return () -> jump.breaks() ? BREAK : CONTINUE;
    } else if (statement instanceof Statement.Throw thrown) {
      ScriptNode failure = expressions.compile(thrown.failure());
      return () -> {
        throw ScriptError.at(
            thrown.offset(), Conversions.as(RuntimeException.class, failure.get()));
      };
    } else if (statement instanceof Statement.Try attempt) {
      return attempt(attempt, last);
    }
    compilation.define((Statement.Function) statement);
    return () -> null;
  }

  private Action block(Statement.Block block, boolean last) {
    Action[] actions = new Action[block.statements().size()];
    Arrays.setAll(
        actions, i -> compile(block.statements().get(i), last && i == actions.length - 1));
    return actions.length == 1
        ? actions[0]
        : () -> {
          for (Action action : actions) {
            ScriptNode exit = action.run();
            if (exit != null) {
              return exit;
            }
          }
          return null;
        };
  }

  private Action declare(Statement.Declare declaration) {
    Expression given = declaration.value();
    ScriptNode value =
        given == null
            ? Constant.of(Conversions.zero(declaration.type()))
            : expressions.compileAs(given, declaration.type());
    Variable variable = compilation.declare(declaration, value.kind());
    return () -> {
      compilation.running = declaration.offset();
      variable.load(value);
      return null;
    };
  }

  private Action effect(Statement.Evaluate statement) {
    Expression expression = statement.expression();
    if (!(expression instanceof Expression.Assign
        || expression instanceof Expression.Call
        || expression instanceof Expression.New)) {
      throw ScriptError.at(statement.offset(), "not a statement: the result is not used");
    }
    ScriptNode node = expressions.compile(expression);
    return () -> {
      compilation.running = statement.offset();
      if (node.kind().isNumber()) {
        node.asDouble();
      } else {
        node.get();
      }
      return null;
    };
  }

  private Action returning(int offset, Expression expression) {
    ScriptNode value = expressions.compileAs(expression, returns);
    returned.add(value);
    return () -> {
      compilation.running = offset;
      return value;
    };
  }

  private Action choose(Statement.If choice, boolean last) {
    ScriptNode condition = expressions.compileAs(choice.condition(), Type.BOOLEAN);
    Action then = compile(choice.then(), last);
    Action otherwise = compile(choice.otherwise(), last);
    return () -> {
      compilation.running = choice.offset();
      return condition.test() ? then.run() : otherwise.run();
    };
  }

  private Action loop(Statement.Loop loop) {
    Action start = compile(loop.start(), false);
    ScriptNode condition = expressions.compileAs(loop.condition(), Type.BOOLEAN);
    Action advance = compile(loop.advance(), false);
    Action body = loopBody(loop.body());
    return () -> {
      start.run();
      for (boolean going = !loop.testsFirst() || condition.test();
          going;
          going = condition.test()) {
        ScriptNode exit = body.run();
        if (exit != null) {
          return exit.equals(BREAK) ? null : exit;
        }
        advance.run();
      }
      return null;
    };
  }

  private Action forEach(Statement.ForEach loop) {
    ScriptNode elements = expressions.compile(loop.elements());
    Variable variable = compilation.declare(loop.variable());
    Action body = loopBody(loop.body());
    return () -> {
      compilation.running = loop.offset();
      for (Object element : Conversions.as(Collection.class, elements.get())) {
        variable.set(Conversions.convert(element, variable.type(), true));
        ScriptNode exit = body.run();
        if (exit != null) {
          return exit.equals(BREAK) ? null : exit;
        }
      }
      return null;
    };
  }

  private Action loopBody(Statement statement) {
    loops++;
    Action body = compile(statement, false);
    loops--;
    return () -> {
      budget.step();
      ScriptNode exit = body.run();
      return CONTINUE.equals(exit) ? null : exit;
    };
  }

  private Action attempt(Statement.Try attempt, boolean last) {
    Action body = compile(attempt.body(), last);
    List<Handler> handlers = new ArrayList<>();
    for (Statement.Catch caught : attempt.catches()) {
      handlers.add(
          compilation.inScope(
              () ->
                  new Handler(
                      compilation.declare(caught.variable()), compile(caught.body(), last))));
    }
    return () -> {
      try {
        // What is returned must be worked out here, where its failure can be caught.
        ScriptNode exit = body.run();
        return exit == null || exit.equals(BREAK) || exit.equals(CONTINUE)
            ? exit
            : Constant.of(exit.get());
      } catch (RuntimeException e) {
        return handle(ScriptError.at(compilation.running, e), handlers);
      }
    };
  }

  private static @Nullable ScriptNode handle(ScriptError error, List<Handler> handlers) {
    for (Handler handler : handlers) {
      if (!(error.failure() instanceof Budget.Exceeded)
          && handler.failure().type().boxed().isInstance(error.failure())) {
        handler.failure().set(error.failure());
        return handler.body().run();
      }
    }
    throw error;
  }

  /** The expression that is all of a body, if there is one. */
  static @Nullable Expression onlyValue(Statement body) {
    if (body instanceof Statement.Block block) {
      return block.statements().size() == 1 ? onlyValue(block.statements().get(0)) : null;
    } else if (body instanceof Statement.Return exit) {
      return exit.value();
    }
    return body instanceof Statement.Evaluate evaluate ? evaluate.expression() : null;
  }

  private static boolean alwaysReturns(Statement last) {
    if (last instanceof Statement.Block block) {
      return !block.statements().isEmpty()
          && alwaysReturns(block.statements().get(block.statements().size() - 1));
    }
    return last instanceof Statement.If choice
        ? alwaysReturns(choice.then()) && alwaysReturns(choice.otherwise())
        : onlyValue(last) != null;
  }
}
