package dev.shardlab.layout;

import dev.shardlab.engine.EngineException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * What decides a document's shard.
 *
 * @param field the field that it goes by, or empty
 * @param routing for indices by time, the field whose value routes inside each; or empty
 */
public record Layout(Kind kind, String field, String routing) {
  public static final Layout RANDOM = new Layout(Kind.RANDOM, "");
  public static final Layout IDS = new Layout(Kind.IDS, "");

  public enum Kind {
    /** Generated ids. A document that has a routing value still follows it. */
    RANDOM,
    /** The documents' own ids and routing values. */
    IDS,
    /** A field's value as the routing value. */
    ROUTING,
    /** An index for each day, with generated ids. */
    DAILY,
    MONTHLY;

    boolean needsField() {
      return this != RANDOM && this != IDS;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Layout(Kind kind, String field) {
    this(kind, field, "");
  }

  /** Reads what {@link #toString} writes, such as {@code ids} or {@code routing:customer}. */
  public static Layout parse(String text) {
    String[] parts = text.split(":", 2);
    String field = parts.length == 2 ? parts[1].strip() : "";
    for (Kind kind : Kind.values()) {
      if (kind.toString().equals(parts[0]) && kind.needsField() != field.isEmpty()) {
        return new Layout(kind, field);
      }
    }
    throw EngineException.illegalArgument(
        "unknown layout ["
            + text
            + "]: use random, ids, routing:FIELD, daily:FIELD or monthly:FIELD");
  }

  /** The same indices, with documents routed by this field's value. */
  public Layout routedBy(String other) {
    return isByTime() ? new Layout(kind, field, other) : new Layout(Kind.ROUTING, other);
  }

  public boolean isByTime() {
    return kind == Kind.DAILY || kind == Kind.MONTHLY;
  }

  /** What the name of the index for this day ends in. */
  String suffix(LocalDate day) {
    return day.format(DateTimeFormatter.ofPattern(kind == Kind.DAILY ? "-uuuu.MM.dd" : "-uuuu.MM"));
  }

  EngineException refusal(String reason) {
    return EngineException.illegalArgument(
        "the [layout] cannot go by [" + field + "], which " + reason);
  }

  EngineException withoutValues() {
    return refusal("has no values in the data");
  }

  @Override
  public String toString() {
    return field.isEmpty() ? kind.toString() : kind + ":" + field;
  }
}
