package dev.shardlab.bench.simulation;

import dev.shardlab.segment.Effort;
import dev.shardlab.simulation.CostModel;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;

/**
 * Fits prices by least squares on the logarithm of modelled over real time, so that a quick probe
 * weighs as much as a slow one and no price turns negative.
 */
final class CostFitter {
  private static final Effort.Unit[] UNITS = Effort.Unit.values();
  private static final int MAX_STEPS = 10_000;

  /** A weak pull towards the old prices, which decides those that the probes cannot tell apart. */
  private static final double REGULARIZATION = 0.1;

  /** The units that one core did while the caller waited, and how long that really was. */
  record Sample(Map<Effort.Unit, Double> units, double nanos) {}

  private CostFitter() {}

  static CostModel fit(List<Sample> samples, CostModel old) {
    double[] start =
        Stream.of(UNITS)
            .mapToDouble(
                unit -> Math.log(Math.max(0.01, old.nanosOf(Map.of(unit, 1000L)) / 1000.0)))
            .toArray();
    double[] target =
        DoubleStream.concat(
                samples.stream().mapToDouble(sample -> Math.log(sample.nanos())),
                DoubleStream.of(start).map(price -> REGULARIZATION * price))
            .toArray();
    RealVector best =
        new LevenbergMarquardtOptimizer()
            .optimize(
                new LeastSquaresBuilder()
                    .start(start)
                    .target(target)
                    .model(logPrices -> model(samples, logPrices))
                    .maxEvaluations(MAX_STEPS)
                    .maxIterations(MAX_STEPS)
                    .build())
            .getPoint();
    return new CostModel(
        IntStream.range(0, UNITS.length)
            .boxed()
            .collect(
                Collectors.toMap(
                    unit -> UNITS[unit], unit -> rounded(Math.exp(best.getEntry(unit))))));
  }

  /** The logarithms of the modelled times, then the pull, with their derivatives. */
  private static Pair<RealVector, RealMatrix> model(List<Sample> samples, RealVector logPrices) {
    double[] values = new double[samples.size() + UNITS.length];
    double[][] slopes = new double[values.length][UNITS.length];
    for (int row = 0; row < samples.size(); row++) {
      Map<Effort.Unit, Double> units = samples.get(row).units();
      double[] costs =
          IntStream.range(0, UNITS.length)
              .mapToDouble(
                  unit -> units.getOrDefault(UNITS[unit], 0.0) * Math.exp(logPrices.getEntry(unit)))
              .toArray();
      double total = DoubleStream.of(costs).sum();
      values[row] = Math.log(total);
      Arrays.setAll(slopes[row], unit -> costs[unit] / total);
    }
    for (int unit = 0; unit < UNITS.length; unit++) {
      values[samples.size() + unit] = REGULARIZATION * logPrices.getEntry(unit);
      slopes[samples.size() + unit][unit] = REGULARIZATION;
    }
    return Pair.create(MatrixUtils.createRealVector(values), MatrixUtils.createRealMatrix(slopes));
  }

  private static double rounded(double price) {
    return BigDecimal.valueOf(price).round(new MathContext(2)).doubleValue();
  }
}
