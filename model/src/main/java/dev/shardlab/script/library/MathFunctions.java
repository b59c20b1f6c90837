package dev.shardlab.script.library;

import dev.shardlab.script.runtime.ScriptNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code Math}, as nodes that never box. As in Painless, every argument is widened to a double. */
public final class MathFunctions {
  private MathFunctions() {}

  public static @Nullable ScriptNode find(String name, List<ScriptNode> args) {
    return switch (args.size()) {
      case 1 -> name.equals("round") ? round(args.get(0)) : ofOne(name, args.get(0));
      case 2 -> ofTwo(name, args.get(0), args.get(1));
      default -> null;
    };
  }

  private static ScriptNode.OfLong round(ScriptNode x) {
    return () -> Math.round(x.asDouble());
  }

  private static ScriptNode.@Nullable OfDouble ofOne(String name, ScriptNode x) {
    return switch (name) {
      case "abs" -> () -> Math.abs(x.asDouble());
      case "ceil" -> () -> Math.ceil(x.asDouble());
      case "floor" -> () -> Math.floor(x.asDouble());
      case "rint" -> () -> Math.rint(x.asDouble());
      case "signum" -> () -> Math.signum(x.asDouble());
      case "sqrt" -> () -> Math.sqrt(x.asDouble());
      case "cbrt" -> () -> Math.cbrt(x.asDouble());
      case "exp" -> () -> Math.exp(x.asDouble());
      case "expm1" -> () -> Math.expm1(x.asDouble());
      case "log" -> () -> Math.log(x.asDouble());
      case "log10" -> () -> Math.log10(x.asDouble());
      case "log1p" -> () -> Math.log1p(x.asDouble());
      case "sin" -> () -> Math.sin(x.asDouble());
      case "cos" -> () -> Math.cos(x.asDouble());
      case "tan" -> () -> Math.tan(x.asDouble());
      case "asin" -> () -> Math.asin(x.asDouble());
      case "acos" -> () -> Math.acos(x.asDouble());
      case "atan" -> () -> Math.atan(x.asDouble());
      case "sinh" -> () -> Math.sinh(x.asDouble());
      case "cosh" -> () -> Math.cosh(x.asDouble());
      case "tanh" -> () -> Math.tanh(x.asDouble());
      case "toDegrees" -> () -> Math.toDegrees(x.asDouble());
      case "toRadians" -> () -> Math.toRadians(x.asDouble());
      default -> null;
    };
  }

  private static ScriptNode.@Nullable OfDouble ofTwo(String name, ScriptNode x, ScriptNode y) {
    return switch (name) {
      case "min" -> () -> Math.min(x.asDouble(), y.asDouble());
      case "max" -> () -> Math.max(x.asDouble(), y.asDouble());
      case "pow" -> () -> Math.pow(x.asDouble(), y.asDouble());
      case "atan2" -> () -> Math.atan2(x.asDouble(), y.asDouble());
      case "hypot" -> () -> Math.hypot(x.asDouble(), y.asDouble());
      case "copySign" -> () -> Math.copySign(x.asDouble(), y.asDouble());
      case "IEEEremainder" -> () -> Math.IEEEremainder(x.asDouble(), y.asDouble());
      default -> null;
    };
  }
}
