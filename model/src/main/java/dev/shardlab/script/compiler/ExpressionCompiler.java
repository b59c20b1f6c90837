package dev.shardlab.script.compiler;

import dev.shardlab.script.library.Method;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Choice;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.DynamicOperators;
import dev.shardlab.script.runtime.FixedArray;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.Node;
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

  Node compile(Expression expression) {
    return compilation.deeper(expression.offset(), () -> dispatch(expression));
  }

  List<Node> compileAll(List<Expression> all) {
    return all.stream().map(this::compile).toList();
  }

  /** A mismatch is a compile error only where Painless too knows the type. */
  Node compileAs(Expression expression, Type type) {
    Node node = compile(expression);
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

  private Node dispatch(Expression expression) {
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
      Node operand = compile(check.operand());
      return (Node.OfBoolean) () -> check.type().boxed().isInstance(operand.get());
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

  private Node binary(Expression.Binary binary) {
    Operator operator = binary.operator();
    if (operator != Operator.AND && operator != Operator.OR) {
      return operate(binary.offset(), operator, compile(binary.left()), compile(binary.right()));
    }
    Node left = compileAs(binary.left(), Type.BOOLEAN);
    Node right = compileAs(binary.right(), Type.BOOLEAN);
    return operator == Operator.AND
        ? (Node.OfBoolean) () -> left.test() && right.test()
        : (Node.OfBoolean) () -> left.test() || right.test();
  }

  private Node operate(int offset, Operator operator, Node left, Node right) {
    Node typed = TypedOperators.binary(operator, left, right);
    if (typed != null) {
      return typed;
    }
    DynamicOperators dynamic = new DynamicOperators(operator, budget);
    Node result = Sites.placed(offset, () -> dynamic.apply(left.get(), right.get()));
    return operator.isComparison() ? (Node.OfBoolean) result::test : result;
  }

  private Node unary(Expression.Unary unary) {
    if (unary.operator() == '!') {
      Node operand = compileAs(unary.operand(), Type.BOOLEAN);
      return (Node.OfBoolean) () -> !operand.test();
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

  private Node conditional(Expression.Conditional conditional) {
    Node condition = compileAs(conditional.condition(), Type.BOOLEAN);
    Node first = compile(conditional.then());
    Node second = compile(conditional.otherwise());
    Kind promoted = first.kind().promote(second.kind());
    Type type = promoted.isNumber() && isTyped(conditional) ? promoted.type() : Type.DEF;
    Node then = Conversions.convert(first, type, false);
    Node otherwise = Conversions.convert(second, type, false);
    return new Choice(List.of(then, otherwise), () -> condition.test() ? then : otherwise);
  }

  private static Node elvis(Node preferred, Node fallback) {
    return () -> {
      Object value = preferred.get();
      return value != null ? value : fallback.get();
    };
  }

  private Node assign(Expression.Name name, Expression.Assign assignment) {
    Variable variable = compilation.local(name.name());
    if (variable == null) {
      compilation.resolve(name);
      throw ScriptError.at(name.offset(), "variable [" + name.name() + "] is read-only");
    }
    Operator operator = assignment.operator();
    Node value =
        operator == null
            ? compileAs(assignment.value(), variable.type())
            : compound(
                variable, operate(name.offset(), operator, variable, compile(assignment.value())));
    Variable result = assignment.givesOld() ? new Variable(variable.type()) : variable;
    return new Choice(
        List.of(result),
        () -> {
          result.load(variable);
          variable.load(value);
          return result;
        });
  }

  private static Node compound(Variable variable, Node computed) {
    return variable.type().equals(Type.DEF)
        ? () -> Conversions.likeOld(variable.get(), computed.get())
        : Conversions.convert(computed, variable.type(), true);
  }

  private Node list(List<Node> elements) {
    return () -> {
      budget.spend(Budget.ELEMENT * (1L + elements.size()));
      List<@Nullable Object> list = new ArrayList<>(elements.size());
      elements.forEach(element -> list.add(element.get()));
      return list;
    };
  }

  private Node map(List<Node> keys, List<Node> values) {
    return () -> {
      budget.spend(2L * Budget.ELEMENT * (1L + keys.size()));
      Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        map.put(budget.weighOrNull(keys.get(i).get()), values.get(i).get());
      }
      return map;
    };
  }

  private Node array(Type element, Node length, List<Node> elements) {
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

  /**
   * Whether Painless would know the type. We know more, such as those of fields, which are def to
   * it.
   */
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
