package dev.shardlab.script.compiler;

import dev.shardlab.script.library.Arguments;
import dev.shardlab.script.library.MathFunctions;
import dev.shardlab.script.library.Method;
import dev.shardlab.script.library.StaticMembers;
import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.ContextFunction;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.DynamicOperators;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.syntax.Expression;
import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.ScriptError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles members, elements, calls and constructors. */
final class AccessCompiler {
  private final Compilation compilation;
  private final Budget budget;
  private final ExpressionCompiler expressions;

  AccessCompiler(Compilation compilation, ExpressionCompiler expressions) {
    this.compilation = compilation;
    this.budget = compilation.budget();
    this.expressions = expressions;
  }

  ScriptNode compile(Expression expression) {
    if (expression instanceof Expression.Member member) {
      return member(member);
    } else if (expression instanceof Expression.Index index) {
      return index(index);
    } else if (expression instanceof Expression.New creation) {
      String signature = creation.type().name() + "/" + creation.arguments().size();
      return invoke(
          creation.offset(),
          StaticMembers.constructor(signature),
          "constructor [" + signature + "]",
          expressions.compileAll(creation.arguments()));
    }
    return call((Expression.Call) expression);
  }

  /** The class that the expression names, if it is not a value. */
  @Nullable String className(@Nullable Expression target) {
    return target instanceof Expression.Name name
            && StaticMembers.isClass(name.name())
            && compilation.local(name.name()) == null
        ? name.name()
        : null;
  }

  ScriptNode assign(Expression.Assign assignment) {
    if (assignment.target() instanceof Expression.Member member) {
      return store(assignment, expressions.compile(member.target()), Constant.of(member.name()));
    } else if (assignment.target() instanceof Expression.Index index) {
      return store(
          assignment, expressions.compile(index.target()), expressions.compile(index.key()));
    }
    throw ScriptError.at(
        assignment.offset(), "invalid assignment: the left side cannot be assigned to");
  }

  private ScriptNode store(Expression.Assign assignment, ScriptNode target, ScriptNode key) {
    ScriptNode value = expressions.compile(assignment.value());
    Operator operator = assignment.operator();
    DynamicOperators compound = operator == null ? null : new DynamicOperators(operator, budget);
    return CallSites.withOffset(
        assignment.offset(),
        () -> {
          Object container = target.get();
          Object place = budget.chargeKey(container, key.get());
          Object old = compound == null ? null : CallSites.element(container, place);
          Object stored =
              compound == null
                  ? value.get()
                  : Conversions.castToOldType(old, compound.apply(old, value.get()));
          budget.spend(Budget.ELEMENT);
          CallSites.store(container, place, stored);
          return assignment.isPostfix() ? old : stored;
        });
  }

  private ScriptNode member(Expression.Member member) {
    String owner = className(member.target());
    if (owner != null) {
      Object constant = StaticMembers.constant(owner, member.name());
      if (constant == null) {
        throw unknown(member.offset(), "constant [" + owner + "." + member.name() + "]");
      }
      return Constant.of(constant);
    }
    ScriptNode target = expressions.compile(member.target());
    ScriptNode direct = target.select(member.name());
    return direct != null
        ? direct
        : CallSites.withOffset(
            member.offset(),
            CallSites.member(target, member.name(), member.nullSafe(), arguments(List.of())));
  }

  private ScriptNode index(Expression.Index index) {
    ScriptNode target = expressions.compile(index.target());
    ScriptNode key = expressions.compile(index.key());
    ScriptNode direct =
        key instanceof Constant && key.get() instanceof String name ? target.select(name) : null;
    return direct != null
        ? direct
        : CallSites.withOffset(index.offset(), () -> element(target.get(), key.get()));
  }

  private @Nullable Object element(@Nullable Object container, @Nullable Object key) {
    return CallSites.element(container, budget.chargeKey(container, key));
  }

  private ScriptNode call(Expression.Call call) {
    String signature = call.name() + "/" + call.arguments().size();
    String owner = className(call.target());
    List<ScriptNode> arguments = expressions.compileAll(call.arguments());
    if ("Math".equals(owner) && signature.equals("random/0")) {
      return compilation.resolve(new Expression.Name(call.offset(), Program.RANDOM));
    }
    if (owner != null) {
      ScriptNode typed = owner.equals("Math") ? MathFunctions.find(call.name(), arguments) : null;
      return typed != null
          ? typed
          : invoke(
              call.offset(),
              StaticMembers.method(owner, signature),
              "static method [" + owner + ", " + signature + "]",
              arguments);
    }
    Expression receiver = call.target();
    if (receiver == null) {
      return callFunction(call.offset(), signature, arguments);
    }
    ScriptNode target = expressions.compile(receiver);
    ScriptNode direct = arguments.isEmpty() ? target.call(call.name()) : null;
    return direct != null
        ? direct
        : CallSites.withOffset(
            call.offset(),
            CallSites.call(target, signature, call.nullSafe(), arguments(arguments)));
  }

  private ScriptNode callFunction(int offset, String signature, List<ScriptNode> arguments) {
    ContextFunction offered = compilation.contextFunction(signature);
    if (offered != null) {
      return CallSites.withOffset(offset, offered.bind(arguments));
    }
    Compilation.Routine function = compilation.function(signature);
    if (function == null && signature.matches("(grok|dissect)/\\d")) {
      throw unknown(offset, "function [" + signature + "]");
    }
    if (function == null) {
      throw ScriptError.at(
          offset,
          "Unknown call [%s]. In Shardlab, a function can call only the functions above it."
              .formatted(signature));
    }
    return CallSites.withOffset(
        offset, () -> function.call(arguments.stream().map(ScriptNode::get).toArray(), budget));
  }

  private ScriptNode invoke(
      int offset, Method.@Nullable Static method, String description, List<ScriptNode> nodes) {
    if (method == null) {
      throw unknown(offset, description);
    }
    Arguments arguments = arguments(nodes);
    return CallSites.withOffset(offset, () -> method.call(arguments.evaluate(null)));
  }

  private Arguments arguments(List<ScriptNode> nodes) {
    return new Arguments(nodes, budget, compilation.clock());
  }

  private static ScriptError unknown(int offset, String what) {
    return ScriptError.at(offset, what + " not found, or not supported by Shardlab");
  }
}
