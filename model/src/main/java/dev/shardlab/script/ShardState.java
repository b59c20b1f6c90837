package dev.shardlab.script;

import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.JodaDate;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a combine script returned, as immutable data that can be cached and sent to another node.
 */
public record ShardState(@Nullable Object value) {
  private record Zoned(Instant instant, ZoneId zone) {}

  private record LegacyDate(Instant instant) {}

  private record Point(GeoPoint point) {}

  /** The value must have been charged to a budget, so that it is known to be finite. */
  static ShardState of(@Nullable Object value) {
    return new ShardState(copy(value, ShardState::freeze));
  }

  /** A copy for a script to change as it likes. */
  @Nullable Object open() {
    return copy(value, ShardState::thaw);
  }

  private static @Nullable Object copy(@Nullable Object value, UnaryOperator<Object> leaf) {
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(copy(key, leaf), copy(element, leaf)));
      return copy;
    } else if (value instanceof Collection<?> elements) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      elements.forEach(element -> copy.add(copy(element, leaf)));
      return copy;
    }
    boolean plain = value instanceof Number || value instanceof String || value instanceof Boolean;
    return value == null || plain ? value : leaf.apply(value);
  }

  private static Object freeze(Object value) {
    if (value instanceof JodaDate date) {
      return freeze(date.time());
    } else if (value instanceof ZonedDateTime date) {
      return new Zoned(date.toInstant(), date.getZone());
    } else if (value instanceof Date date) {
      return new LegacyDate(date.toInstant());
    } else if (value instanceof GeoPoint point) {
      return new Point(point);
    }
    throw EngineException.illegalArgument(
        "Cannot write type [" + Conversions.typeName(value) + "] from a combine script");
  }

  private static Object thaw(Object value) {
    if (value instanceof Zoned date) {
      return date.instant().atZone(date.zone());
    }
    return value instanceof LegacyDate date ? Date.from(date.instant()) : ((Point) value).point();
  }
}
