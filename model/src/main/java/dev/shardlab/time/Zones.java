package dev.shardlab.time;

import dev.shardlab.engine.EngineException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Time zones as requests name them. */
public final class Zones {
  private Zones() {}

  /** A region such as {@code Europe/Paris} or an offset such as {@code -05:00}. */
  public static ZoneId parse(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    }
  }

  /** Avoids {@code getRules} for a fixed offset, which would allocate at every call. */
  static int offsetSeconds(ZoneId zone, Instant instant) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant);
    return offset.getTotalSeconds();
  }
}
