package dev.shardlab.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.engine.Engine;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a dashboard's searches besides the export: who opens it, when and on what.
 *
 * @param from null for the saved one, as are {@code to} and {@code zone}
 * @param variables values for Grafana's variables, in place of the saved ones
 */
public record Viewer(
    Engine engine,
    Instant now,
    @Nullable String from,
    @Nullable String to,
    @Nullable ZoneId zone,
    Map<String, List<String>> variables,
    Extents extents) {

  /** The least and the greatest value of a field. */
  public record Extent(double min, double max) {}

  /** Answers the search with which Kibana chooses the interval of a histogram. */
  @FunctionalInterface
  public interface Extents {
    Extents UNKNOWN = search -> null;

    /**
     * @param search has the aggregations {@code min} and {@code max}
     */
    @Nullable Extent of(PanelSearch search);
  }

  public static Viewer at(Engine engine, Instant now) {
    return new Viewer(engine, now, null, null, null, Map.of(), Extents.UNKNOWN);
  }

  public Viewer withEngine(Engine other) {
    return new Viewer(other, now, from, to, zone, variables, extents);
  }

  public Viewer withExtents(Extents other) {
    return new Viewer(engine, now, from, to, zone, variables, other);
  }

  public boolean overridesRange() {
    return from != null || to != null;
  }

  /**
   * A saved start such as {@code now-24h} counts back from the viewer's own end, if there is one.
   */
  public TimeRange range(String savedFrom, String savedTo, ZoneId savedZone) {
    ZoneId shown = requireNonNullElse(zone, savedZone);
    Instant end = TimeRange.parse(requireNonNullElse(to, savedTo), now, true, shown);
    Instant start =
        from != null
            ? TimeRange.parse(from, now, false, shown)
            : TimeRange.parse(savedFrom, to == null ? now : end, false, shown);
    return new TimeRange(start, end, shown);
  }
}
