package dev.shardlab.script.compiler;

import dev.shardlab.script.compiler.Batches.Typed;
import dev.shardlab.script.library.MathFunctions;
import dev.shardlab.script.runtime.Batch;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.Kernel;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.TypedOperators;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.Operator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compiles an expression of numbers and booleans a second time, to run on many documents at once.
 * Each method gives null for anything else. The expression must have compiled the plain way.
 */
final class BatchCompiler {
  private static final Typed TRUE = Batches.constant(Constant.of(true));
  private static final Typed FALSE = Batches.constant(Constant.of(false));

  private final ExpressionCompiler plain;
  private final Batches batches = new Batches();

  BatchCompiler(Compilation compilation) {
    this.plain = new ExpressionCompiler(compilation);
  }

  /** Its values as doubles. Only here may the branches of a condition differ in kind. */
  @Nullable Typed number(Expression expression) {
    if (expression instanceof Expression.Conditional choice && !plain.isTyped(choice)) {
      return branch(test(choice.condition()), number(choice.then()), number(choice.otherwise()));
    }
    Typed value = compile(expression);
    return value != null && value.kind().isNumber() ? Batches.widened(value) : null;
  }

  private @Nullable Typed test(Expression expression) {
    Typed value = compile(expression);
    return value != null && value.kind() == Kind.BOOLEAN ? value : null;
  }

  @Nullable Typed compile(Expression expression) {
    if (expression instanceof Expression.Binary binary) {
      return switch (binary.operator()) {
        case AND -> branch(test(binary.left()), test(binary.right()), FALSE);
        case OR -> branch(test(binary.left()), TRUE, test(binary.right()));
        case GREATER -> operate(Operator.LESS, binary.right(), binary.left());
        case AT_LEAST -> operate(Operator.AT_MOST, binary.right(), binary.left());
        default -> operate(binary.operator(), binary.left(), binary.right());
      };
    } else if (expression instanceof Expression.Unary unary) {
      return unary.operator() == '!'
          ? branch(test(unary.operand()), FALSE, TRUE)
          : compile(ExpressionCompiler.asBinary(unary));
    } else if (expression instanceof Expression.Conditional choice) {
      return branch(test(choice.condition()), compile(choice.then()), compile(choice.otherwise()));
    } else if (expression instanceof Expression.Cast cast) {
      return lift(
          List.of(cast.operand()), only -> Conversions.convert(only.get(0), cast.type(), true));
    } else if (expression instanceof Expression.Call call
        && call.target() instanceof Expression.Name owner
        && owner.name().equals("Math")) {
      return lift(call.arguments(), arguments -> MathFunctions.find(call.name(), arguments));
    }
    return leaf(plain.compile(expression));
  }

  private static @Nullable Typed leaf(ScriptNode node) {
    if (node instanceof Batch.Source source) {
      return new Typed(node.kind(), source);
    }
    return node instanceof Constant
            && node.kind() != Kind.OBJECT
            && !(node.get() instanceof BigInteger)
        ? Batches.constant(node)
        : null;
  }

  private @Nullable Typed operate(Operator operator, Expression first, Expression second) {
    List<Typed> operands = numbers(List.of(first, second));
    if (operands == null) {
      return null;
    }
    Typed left = operands.get(0);
    Typed right = operands.get(1);
    Kind kind = left.kind().promote(right.kind());
    Kind result = operator.isComparison() ? Kind.BOOLEAN : kind;
    Kernel onDoubles = kind == Kind.DOUBLE ? Kernel.onDoubles(operator) : null;
    if (onDoubles != null) {
      return new Typed(
          result,
          batches.combined(
              Batches.widened(left).batch(), Batches.widened(right).batch(), onDoubles));
    }
    Kernel onLongs = kind.isWhole() && result != Kind.INT ? Kernel.onLongs(operator) : null;
    return onLongs == null
        ? batches.lifted(
            operands, both -> TypedOperators.binary(operator, both.get(0), both.get(1)))
        : new Typed(result, batches.combined(left.batch(), right.batch(), onLongs));
  }

  private @Nullable Typed lift(
      List<Expression> operands, Function<List<ScriptNode>, @Nullable ScriptNode> operation) {
    List<Typed> numbers = numbers(operands);
    return numbers == null ? null : batches.lifted(numbers, operation);
  }

  private @Nullable List<Typed> numbers(List<Expression> expressions) {
    List<Typed> numbers = new ArrayList<>();
    for (Expression expression : expressions) {
      Typed value = compile(expression);
      if (value == null || !value.kind().isNumber()) {
        return null;
      }
      numbers.add(value);
    }
    return numbers;
  }

  private @Nullable Typed branch(
      @Nullable Typed condition, @Nullable Typed then, @Nullable Typed otherwise) {
    return condition == null || then == null || otherwise == null || then.kind() != otherwise.kind()
        ? null
        : new Typed(
            then.kind(), batches.branched(condition.batch(), then.batch(), otherwise.batch()));
  }
}
