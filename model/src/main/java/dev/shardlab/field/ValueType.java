package dev.shardlab.field;

import dev.shardlab.column.Encoding;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.time.DateFormat;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of values that aggregations tell apart. */
public enum ValueType {
  NUMBER(Encoding.DOUBLE),
  DATE(Encoding.LONG),
  BOOLEAN(Encoding.LONG),
  STRING(Encoding.BYTES),
  IP(Encoding.BYTES),
  GEO_POINT(Encoding.GEO_POINT),
  RANGE(Encoding.RANGE);

  public static final Set<ValueType> ANY =
      Collections.unmodifiableSet(EnumSet.allOf(ValueType.class));
  public static final Set<ValueType> NUMERIC = Set.of(NUMBER, DATE, BOOLEAN);
  public static final Set<ValueType> TERMS = Set.of(NUMBER, DATE, BOOLEAN, STRING, IP);

  @SuppressWarnings("ImmutableEnumChecker") // A record of an enum and a double.
  private final Encoding encoding;

  ValueType(Encoding encoding) {
    this.encoding = encoding;
  }

  /** The encoding of a script's results. */
  public Encoding encoding() {
    return encoding;
  }

  /** The format where no field gives one. */
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    return switch (this) {
      case NUMBER -> pattern == null ? new ValueFormat.Raw() : new ValueFormat.Decimal(pattern);
      case DATE ->
          new ValueFormat.Date(
              Objects.requireNonNullElse(pattern, DateFormat.DEFAULT_PATTERN),
              Objects.requireNonNullElse(zone, ZoneOffset.UTC),
              false);
      case BOOLEAN -> new ValueFormat.Bool();
      case IP -> new ValueFormat.Ip();
      case GEO_POINT -> new ValueFormat.Geo();
      case STRING, RANGE -> new ValueFormat.Raw();
    };
  }
}
