package dev.shardlab.script.compiler;

import dev.shardlab.script.library.MathFunctions;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.TypedOperators;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Statement;
import dev.shardlab.script.syntax.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles the language {@code expression}: one formula of doubles, in which true is 1. */
final class LuceneExpressionCompiler {
  private static final Map<String, String> NAMES_IN_MATH = Map.of("ln", "log", "log", "");

  private final Compilation compilation;

  LuceneExpressionCompiler(Compilation compilation) {
    this.compilation = compilation;
  }

  ScriptNode script(Statement.Block body) {
    if (body.statements().size() == 1
        && body.statements().get(0) instanceof Statement.Evaluate only) {
      return number(only.expression());
    }
    throw ScriptError.at(0, "a script in the language [expression] must be one formula");
  }

  private ScriptNode number(Expression expression) {
    ScriptNode node = compilation.deeper(expression.offset(), () -> dispatch(expression));
    if (node.kind() == Kind.BOOLEAN) {
      return (ScriptNode.OfDouble) () -> node.test() ? 1 : 0;
    }
    return node.kind() == Kind.DOUBLE ? node : (ScriptNode.OfDouble) node::asDouble;
  }

  private ScriptNode dispatch(Expression expression) {
    if (expression instanceof Expression.Literal literal
        && literal.value() instanceof Number value) {
      return Constant.of(value.doubleValue());
    } else if (expression instanceof Expression.Name name) {
      return compilation.resolve(name);
    } else if (expression instanceof Expression.Binary binary) {
      return binary(binary, number(binary.left()), number(binary.right()));
    } else if (expression instanceof Expression.Unary unary) {
      return unary(unary.operator(), number(unary.operand()));
    } else if (expression instanceof Expression.Conditional choice) {
      ScriptNode condition = number(choice.condition());
      ScriptNode then = number(choice.then());
      ScriptNode otherwise = number(choice.otherwise());
      return (ScriptNode.OfDouble)
          () -> condition.asDouble() != 0 ? then.asDouble() : otherwise.asDouble();
    } else if (expression instanceof Expression.Call call && call.target() == null) {
      return found(
          call,
          MathFunctions.find(
              NAMES_IN_MATH.getOrDefault(call.name(), call.name()),
              call.arguments().stream().map(this::number).toList()));
    }
    return found(
        expression,
        expression instanceof Expression.Index
            ? path(expression).select("value")
            : path(expression));
  }

  /** {@code doc['field']} and what follows it. */
  private ScriptNode path(Expression expression) {
    if (expression instanceof Expression.Index index
        && index.target() instanceof Expression.Name doc
        && index.key() instanceof Expression.Literal key
        && key.value() instanceof String field) {
      return found(index, compilation.resolve(doc).select(field));
    } else if (expression instanceof Expression.Member member) {
      return found(
          member,
          compilation.deeper(member.offset(), () -> path(member.target())).select(member.name()));
    } else if (expression instanceof Expression.Call call
        && call.target() instanceof Expression.Index field) {
      return found(call, path(field).call(call.name()));
    }
    return found(expression, null);
  }

  private static ScriptNode unary(char operator, ScriptNode operand) {
    return switch (operator) {
      case '-' -> (ScriptNode.OfDouble) () -> -operand.asDouble();
      case '!' -> (ScriptNode.OfBoolean) () -> operand.asDouble() == 0;
      case '~' -> (ScriptNode.OfLong) () -> ~(long) operand.asDouble();
      default -> operand;
    };
  }

  private static ScriptNode binary(Expression.Binary binary, ScriptNode left, ScriptNode right) {
    Operator operator = binary.operator();
    if (operator == Operator.AND) {
      return (ScriptNode.OfBoolean) () -> left.asDouble() != 0 && right.asDouble() != 0;
    } else if (operator == Operator.OR) {
      return (ScriptNode.OfBoolean) () -> left.asDouble() != 0 || right.asDouble() != 0;
    }
    Type type = operator.isBitwise() || operator.isShift() ? Type.LONG : Type.DOUBLE;
    return found(
        binary,
        TypedOperators.binary(
            operator,
            Conversions.convert(left, type, true),
            Conversions.convert(right, type, true)));
  }

  private static ScriptNode found(Expression expression, @Nullable ScriptNode node) {
    if (node == null) {
      throw ScriptError.at(
          expression.offset(),
          "this is not a numeric field, variable or function of the language [expression] that Shardlab supports");
    }
    return node;
  }
}
