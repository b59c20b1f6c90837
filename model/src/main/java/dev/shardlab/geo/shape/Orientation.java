package dev.shardlab.geo.shape;

import dev.shardlab.engine.EngineException;
import java.util.Locale;

/**
 * Which way a polygon's outer ring runs. It matters only for one that is more than 180 degrees
 * wide.
 */
public enum Orientation {
  RIGHT,
  LEFT;

  public static Orientation named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "right", "counterclockwise", "ccw" -> RIGHT;
      case "left", "clockwise", "cw" -> LEFT;
      default -> throw EngineException.illegalArgument("Unknown orientation [" + name + "]");
    };
  }
}
