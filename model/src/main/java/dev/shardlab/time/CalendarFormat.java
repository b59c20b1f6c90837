package dev.shardlab.time;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.YEAR;
import static java.time.temporal.ChronoField.YEAR_OF_ERA;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A format of calendar fields. Those that a text leaves out come from 1970-01-01T00:00. */
record CalendarFormat(
    DateTimeFormatter parser, DateTimeFormatter printer, WeekFields weeks, boolean needsZone)
    implements SingleDateFormat {
  @Override
  public @Nullable Instant parse(String text, ZoneId zone, boolean roundUp) {
    try {
      ParsePosition position = new ParsePosition(0);
      TemporalAccessor written = parser.parseUnresolved(text, position);
      if (written == null || position.getIndex() < text.length()) {
        return null;
      }
      // An upper bound may be the 31st of any month.
      TemporalAccessor fields =
          (roundUp ? parser.withResolverStyle(ResolverStyle.SMART) : parser).parse(text);
      LocalTime time = fields.query(TemporalQueries.localTime());
      LocalDate date = date(fields);
      ZoneId named = fields.query(TemporalQueries.zone());
      if ((date == null && time == null) || (needsZone && named == null)) {
        return null;
      }
      LocalTime first = Objects.requireNonNullElse(time, LocalTime.MIN);
      return Objects.requireNonNullElse(date, LocalDate.EPOCH)
          .atTime(roundUp ? first.plusNanos(precisionNanos(written) - 1) : first)
          .atZone(Objects.requireNonNullElse(named, zone))
          .toInstant();
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  @Override
  public String print(Instant instant, ZoneId zone) {
    return printer.format(instant.atZone(zone));
  }

  private @Nullable LocalDate date(TemporalAccessor fields) {
    LocalDate whole = fields.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    boolean hasYear = fields.isSupported(YEAR) || fields.isSupported(YEAR_OF_ERA);
    if (!hasYear && fields.isSupported(weeks.weekBasedYear())) {
      return LocalDate.of(get(fields, weeks.weekBasedYear(), 1970), 7, 1)
          .with(weeks.weekOfWeekBasedYear(), get(fields, weeks.weekOfWeekBasedYear(), 1))
          .with(weeks.dayOfWeek(), 1);
    }
    int year = get(fields, YEAR, get(fields, YEAR_OF_ERA, 1970));
    if (fields.isSupported(MONTH_OF_YEAR)) {
      return LocalDate.of(year, get(fields, MONTH_OF_YEAR, 1), get(fields, DAY_OF_MONTH, 1));
    }
    return hasYear ? LocalDate.ofYearDay(year, get(fields, DAY_OF_YEAR, 1)) : null;
  }

  /** The length of the smallest part of the time that was written, or of a day. */
  private static long precisionNanos(TemporalAccessor written) {
    long nanos = ChronoUnit.DAYS.getDuration().toNanos();
    for (ChronoField field : ChronoField.values()) {
      if (field.isTimeBased() && written.isSupported(field)) {
        nanos = Math.min(nanos, field.getBaseUnit().getDuration().toNanos());
      }
    }
    return nanos;
  }

  private static int get(TemporalAccessor fields, TemporalField field, int fallback) {
    return fields.isSupported(field) ? Math.toIntExact(fields.getLong(field)) : fallback;
  }
}
