package dev.shardlab.geo;

import dev.shardlab.engine.EngineException;
import java.util.List;

/** Units of length, in the order in which their suffixes must be tried. */
public enum DistanceUnit {
  INCH(0.0254, "in", "inch"),
  YARD(0.9144, "yd", "yards"),
  FEET(0.3048, "ft", "feet"),
  KILOMETERS(1000, "km", "kilometers"),
  NAUTICAL_MILES(1852, "NM", "nmi", "nauticalmiles"),
  MILLIMETERS(0.001, "mm", "millimeters"),
  CENTIMETERS(0.01, "cm", "centimeters"),
  MILES(1609.344, "mi", "miles"),
  METERS(1, "m", "meters");

  private final double meters;
  private final String names;

  DistanceUnit(double meters, String... names) {
    this.meters = meters;
    this.names = String.join(" ", names);
  }

  public static DistanceUnit named(String name) {
    for (DistanceUnit unit : values()) {
      if (unit.names().contains(name)) {
        return unit;
      }
    }
    throw EngineException.illegalArgument("No distance unit match [" + name + "]");
  }

  /** A distance such as {@code 12km} in meters. A bare number is in this unit. */
  public double parseToMeters(String distance) {
    for (DistanceUnit unit : values()) {
      for (String name : unit.names()) {
        if (distance.endsWith(name)) {
          return unit.toMeters(number(distance.substring(0, distance.length() - name.length())));
        }
      }
    }
    return toMeters(number(distance));
  }

  public double toMeters(double distance) {
    return distance * meters;
  }

  public double fromMeters(double distance) {
    return distance / meters;
  }

  private List<String> names() {
    return List.of(names.split(" "));
  }

  private static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw EngineException.notANumber(text);
    }
  }
}
