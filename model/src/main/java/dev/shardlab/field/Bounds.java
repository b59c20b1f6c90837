package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The ends of a range as a request gives them. A null end is open. */
public record Bounds(
    @Nullable JsonNode from,
    boolean includeFrom,
    @Nullable JsonNode to,
    boolean includeTo,
    @Nullable String format,
    @Nullable ZoneId zone,
    Relation relation) {

  /** How the ranges in a range field must lie to these bounds. */
  public enum Relation {
    INTERSECTS,
    CONTAINS,
    WITHIN
  }

  public static final Bounds OPEN =
      new Bounds(null, true, null, true, null, null, Relation.INTERSECTS);

  public static Bounds of(
      @Nullable String from,
      boolean includeFrom,
      @Nullable String to,
      boolean includeTo,
      @Nullable ZoneId zone) {
    return new Bounds(
        from == null ? null : TextNode.valueOf(from),
        includeFrom,
        to == null ? null : TextNode.valueOf(to),
        includeTo,
        null,
        zone,
        Relation.INTERSECTS);
  }

  public static Bounds exactly(String value) {
    return of(value, true, value, true, null);
  }

  public boolean isOpen() {
    return from == null && to == null;
  }

  public Bounds withoutFrom() {
    return new Bounds(null, true, to, includeTo, format, zone, relation);
  }

  public Bounds withoutTo() {
    return new Bounds(from, includeFrom, null, true, format, zone, relation);
  }
}
