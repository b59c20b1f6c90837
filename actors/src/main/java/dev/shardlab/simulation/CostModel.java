package dev.shardlab.simulation;

import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.Effort;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The price of each unit of work, in nanoseconds of one core. Work costs the sum over its units.
 */
public record CostModel(Map<Effort.Unit, Double> nanos) {
  public CostModel {
    for (Effort.Unit unit : Effort.Unit.values()) {
      Double price = nanos.get(unit);
      if (price == null || !Double.isFinite(price) || price < 0) {
        throw EngineException.illegalArgument(
            "the cost of [" + name(unit) + "] must be 0 or more, not " + price);
      }
    }
    nanos = Collections.unmodifiableMap(new EnumMap<>(nanos));
  }

  /** The prices that were fitted to a real engine. */
  public static CostModel fitted() {
    Properties prices = new Properties();
    try (InputStream file = CostModel.class.getResourceAsStream("costs.properties")) {
      prices.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new CostModel(
        Stream.of(Effort.Unit.values())
            .collect(
                Collectors.toMap(
                    unit -> unit, unit -> Double.valueOf(prices.getProperty(name(unit))))));
  }

  /** A unit's name in {@code costs.properties}. */
  public static String name(Effort.Unit unit) {
    return unit.name().toLowerCase(Locale.ROOT);
  }

  /** Each term is rounded alone, so the sum does not depend on their order. */
  public long nanosOf(Map<Effort.Unit, Long> counts) {
    long sum = 0;
    for (Map.Entry<Effort.Unit, Long> count : counts.entrySet()) {
      sum += Math.round(nanos.getOrDefault(count.getKey(), 0.0) * count.getValue());
    }
    return sum;
  }
}
