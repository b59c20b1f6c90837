package dev.shardlab.script.compiler;

import dev.shardlab.script.library.Method;
import dev.shardlab.script.runtime.BranchNode;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.DynamicOperators;
import dev.shardlab.script.runtime.FixedArray;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.TypedOperators;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles expressions, into typed nodes wherever the kinds of their operands are known. */
final class ExpressionCompiler {
  private final Compilation compilation;
  private final Budget budget;
  private final AccessCompiler access;

  ExpressionCompiler(Compilation compilation) {
    this.compilation = compilation;
    this.budget = compilation.budget();
    this.access = new AccessCompiler(compilation, this);
  }

  ScriptNode compile(Expression expression) {
    return compilation.deeper(expression.offset(), () -> dispatch(expression));
  }

  List<ScriptNode> compileAll(List<Expression> all) {
    return all.stream().map(this::compile).toList();
  }

  /** A mismatch is a compile error only where Painless too knows the type. */
  ScriptNode compileAs(Expression expression, Type type) {
    ScriptNode node = compile(expression);
    Kind wanted = Kind.of(type);
    boolean fits =
        node.kind() == wanted || (wanted.isNumber() && node.kind().promote(wanted) == wanted);
    if (!fits && wanted != Kind.OBJECT && node.kind() != Kind.OBJECT && isTyped(expression)) {
      throw ScriptError.at(
          expression.offset(),
          new ClassCastException(
              "Cannot cast from [" + node.kind().type().name() + "] to [" + type.name() + "]."));
    }
    return Conversions.convert(node, type, false);
  }

  private ScriptNode dispatch(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return Constant.of(literal.value());
    } else if (expression instanceof Expression.Name name) {
      return compilation.resolve(name);
    } else if (expression instanceof Expression.Binary binary) {
      return binary(binary);
    } else if (expression instanceof Expression.Unary unary) {
      return unary(unary);
    } else if (expression instanceof Expression.Conditional conditional) {
      return conditional(conditional);
    } else if (expression instanceof Expression.Elvis elvis) {
      return elvis(compile(elvis.preferred()), compile(elvis.fallback()));
    } else if (expression instanceof Expression.Cast cast) {
      return Conversions.convert(compile(cast.operand()), cast.type(), true);
    } else if (expression instanceof Expression.InstanceOf check) {
      ScriptNode operand = compile(check.operand());
      return (ScriptNode.OfBoolean) () -> check.type().boxed().isInstance(operand.get());
    } else if (expression instanceof Expression.Assign assignment) {
      return assignment.target() instanceof Expression.Name name
          ? assign(name, assignment)
          : access.assign(assignment);
    } else if (expression instanceof Expression.ListOf list) {
      return list(compileAll(list.elements()));
    } else if (expression instanceof Expression.MapOf map) {
      return map(compileAll(map.keys()), compileAll(map.values()));
    } else if (expression instanceof Expression.NewArray array) {
      return array(array.element(), compile(array.length()), compileAll(array.elements()));
    } else if (expression instanceof Expression.Lambda lambda) {
      Compilation.Routine routine =
          compilation.routine(lambda.parameters(), lambda.body(), Type.DEF);
      return Constant.of((Method.Lambda) arguments -> routine.call(arguments, budget));
    }
    return access.compile(expression);
  }

  private ScriptNode binary(Expression.Binary binary) {
    Operator operator = binary.operator();
    if (operator != Operator.AND && operator != Operator.OR) {
      return operate(binary.offset(), operator, compile(binary.left()), compile(binary.right()));
    }
    ScriptNode left = compileAs(binary.left(), Type.BOOLEAN);
    ScriptNode right = compileAs(binary.right(), Type.BOOLEAN);
    return operator == Operator.AND
        ? (ScriptNode.OfBoolean) () -> left.test() && right.test()
        : (ScriptNode.OfBoolean) () -> left.test() || right.test();
  }

  private ScriptNode operate(int offset, Operator operator, ScriptNode left, ScriptNode right) {
    ScriptNode typed = TypedOperators.binary(operator, left, right);
    if (typed != null) {
      return typed;
    }
    DynamicOperators dynamic = new DynamicOperators(operator, budget);
    ScriptNode result = CallSites.withOffset(offset, () -> dynamic.apply(left.get(), right.get()));
    return operator.isComparison() ? (ScriptNode.OfBoolean) result::test : result;
  }

  private ScriptNode unary(Expression.Unary unary) {
    if (unary.operator() == '!') {
      ScriptNode operand = compileAs(unary.operand(), Type.BOOLEAN);
      return (ScriptNode.OfBoolean) () -> !operand.test();
    }
    return binary(asBinary(unary));
  }

  /** Negation multiplies by -1, which also gives a zero its sign. */
  static Expression.Binary asBinary(Expression.Unary unary) {
    return new Expression.Binary(
        unary.offset(),
        unary.operator() == '~' ? Operator.XOR : Operator.MULTIPLY,
        unary.operand(),
        new Expression.Literal(unary.offset(), unary.operator() == '+' ? 1 : -1));
  }

  private ScriptNode conditional(Expression.Conditional conditional) {
    ScriptNode condition = compileAs(conditional.condition(), Type.BOOLEAN);
    ScriptNode first = compile(conditional.then());
    ScriptNode second = compile(conditional.otherwise());
    Kind promoted = first.kind().promote(second.kind());
    Type type = promoted.isNumber() && isTyped(conditional) ? promoted.type() : Type.DEF;
    ScriptNode then = Conversions.convert(first, type, false);
    ScriptNode otherwise = Conversions.convert(second, type, false);
    return new BranchNode(List.of(then, otherwise), () -> condition.test() ? then : otherwise);
  }

  private static ScriptNode elvis(ScriptNode preferred, ScriptNode fallback) {
    return () -> {
      Object value = preferred.get();
      return value != null ? value : fallback.get();
    };
  }

  private ScriptNode assign(Expression.Name name, Expression.Assign assignment) {
    Variable variable = compilation.local(name.name());
    if (variable == null) {
      compilation.resolve(name);
      throw ScriptError.at(name.offset(), "variable [" + name.name() + "] is read-only");
    }
    Operator operator = assignment.operator();
    ScriptNode value =
        operator == null
            ? compileAs(assignment.value(), variable.type())
            : compound(
                variable, operate(name.offset(), operator, variable, compile(assignment.value())));
    Variable result = assignment.isPostfix() ? new Variable(variable.type()) : variable;
    return new BranchNode(
        List.of(result),
        () -> {
          result.load(variable);
          variable.load(value);
          return result;
        });
  }

  private static ScriptNode compound(Variable variable, ScriptNode computed) {
    return variable.type().equals(Type.DEF)
        ? () -> Conversions.castToOldType(variable.get(), computed.get())
        : Conversions.convert(computed, variable.type(), true);
  }

  private ScriptNode list(List<ScriptNode> elements) {
    return () -> {
      budget.spend(Budget.ELEMENT * (1L + elements.size()));
      List<@Nullable Object> list = new ArrayList<>(elements.size());
      elements.forEach(element -> list.add(element.get()));
      return list;
    };
  }

  private ScriptNode map(List<ScriptNode> keys, List<ScriptNode> values) {
    return () -> {
      budget.spend(2L * Budget.ELEMENT * (1L + keys.size()));
      Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        map.put(budget.chargeOrNull(keys.get(i).get()), values.get(i).get());
      }
      return map;
    };
  }

  private ScriptNode array(Type element, ScriptNode length, List<ScriptNode> elements) {
    return () -> {
      int size = Conversions.integer(length.get());
      budget.allocate(size);
      FixedArray array = new FixedArray(element, size);
      for (int i = 0; i < elements.size(); i++) {
        array.set(i, elements.get(i).get());
      }
      return array;
    };
  }

  /** Whether Painless knows the type when it compiles. A field's value is {@code def} to it. */
  boolean isTyped(Expression expression) {
    if (expression instanceof Expression.Name name) {
      return compilation.resolve(name) instanceof Variable variable
          && variable.type().isPrimitive();
    } else if (expression instanceof Expression.Binary binary) {
      return isTyped(binary.left()) && isTyped(binary.right());
    } else if (expression instanceof Expression.Unary unary) {
      return isTyped(unary.operand());
    } else if (expression instanceof Expression.Conditional conditional) {
      return isTyped(conditional.then()) && isTyped(conditional.otherwise());
    } else if (expression instanceof Expression.Cast cast) {
      return cast.type().isPrimitive();
    }
    return expression instanceof Expression.Literal
        || (expression instanceof Expression.Call call && access.className(call.target()) != null);
  }
}
