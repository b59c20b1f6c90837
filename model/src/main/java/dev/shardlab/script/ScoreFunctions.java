package dev.shardlab.script;

import dev.shardlab.script.runtime.ContextFunction;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.ScriptNode;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/** The functions of numbers that a script may score with, such as {@code saturation}. */
final class ScoreFunctions {
  /** By signature. */
  static final Map<String, ContextFunction> ALL =
      Map.of(
          "saturation/2", of(x -> x[0] / (x[1] + x[0])),
          "sigmoid/3",
              of(x -> Math.pow(x[0], x[2]) / (Math.pow(x[1], x[2]) + Math.pow(x[0], x[2]))),
          "decayNumericLinear/5", decay((scales, decay) -> Math.max(0, 1 - scales * (1 - decay))),
          "decayNumericExp/5", decay((scales, decay) -> Math.pow(decay, scales)),
          "decayNumericGauss/5", decay((scales, decay) -> Math.pow(decay, scales * scales)));

  private ScoreFunctions() {}

  /**
   * Takes an origin, a scale, an offset, a decay and a value. {@code curve} gets the distance in
   * scales, and the decay.
   */
  private static ContextFunction decay(DoubleBinaryOperator curve) {
    return of(x -> curve.applyAsDouble(Math.max(0, Math.abs(x[4] - x[0]) - x[2]) / x[1], x[3]));
  }

  private static ContextFunction of(ToDoubleFunction<double[]> function) {
    return arguments ->
        new ScriptNode.OfDouble() {
          private final double[] values = new double[arguments.size()];

          @Override
          public double asDouble() {
            for (int i = 0; i < values.length; i++) {
              values[i] = Conversions.number(arguments.get(i).get()).doubleValue();
            }
            return function.applyAsDouble(values);
          }
        };
  }
}
