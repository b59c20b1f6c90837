package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.syntax.ScriptCalendar;
import dev.shardlab.script.syntax.UnparseableDate;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code Calendar}, {@code Date}, {@code TimeZone} and {@code SimpleDateFormat}. They act as on a
 * node in UTC with an American locale, whatever this JVM's defaults are.
 */
@SuppressWarnings("JavaUtilDate") // Scripts ask for it.
final class CalendarMethods {
  /** In the order of their numbers in {@link Calendar}. */
  private static final List<String> FIELDS =
      List.of(
          """
      ERA YEAR MONTH WEEK_OF_YEAR WEEK_OF_MONTH DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK
      DAY_OF_WEEK_IN_MONTH AM_PM HOUR HOUR_OF_DAY MINUTE SECOND MILLISECOND ZONE_OFFSET DST_OFFSET"""
              .split("\\s"));

  private CalendarMethods() {}

  static @Nullable Integer constant(String name) {
    for (Month month : Month.values()) {
      if (month.name().equals(name)) {
        return month.getValue() - 1;
      }
    }
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equals(name)) {
        return day.getValue() % 7 + 1;
      }
    }
    return switch (name) {
      case "DATE" -> Calendar.DATE;
      case "AM" -> Calendar.AM;
      case "PM" -> Calendar.PM;
      case "SHORT" -> Calendar.SHORT;
      case "LONG" -> Calendar.LONG;
      default -> FIELDS.contains(name) ? FIELDS.indexOf(name) : null;
    };
  }

  static Method.@Nullable Static staticMethod(String signature) {
    return switch (signature) {
      case "System.currentTimeMillis/0" -> args -> args.clock().getAsLong();
      case "Calendar.getInstance/0" -> args -> calendar(args, utc(), Locale.US);
      case "Calendar.getInstance/1" ->
          args ->
              args.get(0) instanceof Locale locale
                  ? calendar(args, utc(), locale)
                  : calendar(args, args.as(0, TimeZone.class), Locale.US);
      case "Calendar.getInstance/2" ->
          args -> calendar(args, args.as(0, TimeZone.class), args.as(1, Locale.class));
      case "GregorianCalendar.from/1" ->
          args -> new ScriptCalendar(GregorianCalendar.from(args.as(0, ZonedDateTime.class)), null);
      case "TimeZone.getTimeZone/1" ->
          args ->
              args.get(0) instanceof ZoneId zone
                  ? TimeZone.getTimeZone(zone)
                  : TimeZone.getTimeZone(args.string(0));
      case "TimeZone.getDefault/0" -> args -> utc();
      case "Date.from/1" -> args -> Date.from(args.as(0, Instant.class));
      default -> null;
    };
  }

  static Method.@Nullable Static constructor(String signature) {
    return switch (signature) {
      case "Date/0" -> args -> new Date(args.clock().getAsLong());
      case "Date/1" -> args -> new Date(args.whole(0));
      case "GregorianCalendar/0" -> args -> calendar(args, utc(), Locale.US);
      case "GregorianCalendar/3", "GregorianCalendar/5", "GregorianCalendar/6" ->
          args -> {
            ScriptCalendar made = calendar(args, utc(), Locale.US);
            made.toOverwrite().clear();
            setDate(made.get(), args);
            return made;
          };
      case "SimpleDateFormat/1" -> args -> format(args.string(0), Locale.US);
      case "SimpleDateFormat/2" -> args -> format(args.string(0), args.as(1, Locale.class));
      default -> null;
    };
  }

  static @Nullable Method<ScriptCalendar> ofCalendar(String signature) {
    return switch (signature) {
      case "get/1" -> (self, args) -> self.get().get(args.integer(0));
      case "getTime/0" -> (self, args) -> self.get().getTime();
      case "getTimeInMillis/0" -> (self, args) -> self.get().getTimeInMillis();
      case "getTimeZone/0" -> (self, args) -> self.get().getTimeZone();
      case "getWeekYear/0" -> (self, args) -> self.get().getWeekYear();
      case "getFirstDayOfWeek/0" -> (self, args) -> self.get().getFirstDayOfWeek();
      case "getActualMaximum/1" -> (self, args) -> self.get().getActualMaximum(args.integer(0));
      case "getActualMinimum/1" -> (self, args) -> self.get().getActualMinimum(args.integer(0));
      case "getDisplayName/3" ->
          (self, args) ->
              self.get().getDisplayName(args.integer(0), args.integer(1), args.as(2, Locale.class));
      case "toInstant/0" -> (self, args) -> self.get().toInstant();
      case "toZonedDateTime/0" ->
          (self, args) -> self.get().toInstant().atZone(self.get().getTimeZone().toZoneId());
      case "before/1" ->
          (self, args) -> args.get(0) instanceof ScriptCalendar other && self.compareTo(other) < 0;
      case "after/1" ->
          (self, args) -> args.get(0) instanceof ScriptCalendar other && self.compareTo(other) > 0;
      case "clone/0" ->
          (self, args) -> new ScriptCalendar((GregorianCalendar) self.get().clone(), null);
      case "setTime/1" ->
          change((self, args) -> self.toOverwrite().setTime(args.as(0, Date.class)));
      case "setTimeInMillis/1" ->
          change((self, args) -> self.toOverwrite().setTimeInMillis(args.whole(0)));
      case "clear/0" -> change((self, args) -> self.toOverwrite().clear());
      case "setTimeZone/1" -> change((self, args) -> self.setTimeZone(args.as(0, TimeZone.class)));
      case "set/2" -> change((self, args) -> self.get().set(args.integer(0), args.integer(1)));
      case "set/3", "set/5", "set/6" -> change((self, args) -> setDate(self.get(), args));
      case "add/2" -> change((self, args) -> self.get().add(args.integer(0), args.integer(1)));
      case "roll/2" -> change((self, args) -> self.get().roll(args.integer(0), args.integer(1)));
      case "setFirstDayOfWeek/1" ->
          change((self, args) -> self.get().setFirstDayOfWeek(args.integer(0)));
      case "setMinimalDaysInFirstWeek/1" ->
          change((self, args) -> self.get().setMinimalDaysInFirstWeek(args.integer(0)));
      default -> null;
    };
  }

  static @Nullable Method<Date> ofDate(String signature) {
    return switch (signature) {
      case "getTime/0" -> (date, args) -> date.getTime();
      case "toInstant/0" -> (date, args) -> date.toInstant();
      case "before/1" -> (date, args) -> date.before(args.as(0, Date.class));
      case "after/1" -> (date, args) -> date.after(args.as(0, Date.class));
      case "clone/0" -> (date, args) -> date.clone();
      case "toString/0" ->
          (date, args) -> format("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US).format(date);
      case "setTime/1" -> change((date, args) -> date.setTime(args.whole(0)));
      default -> null;
    };
  }

  static @Nullable Method<TimeZone> ofTimeZone(String signature) {
    return switch (signature) {
      case "getID/0" -> (zone, args) -> zone.getID();
      case "getOffset/1" -> (zone, args) -> zone.getOffset(args.whole(0));
      case "getRawOffset/0" -> (zone, args) -> zone.getRawOffset();
      case "getDSTSavings/0" -> (zone, args) -> zone.getDSTSavings();
      case "inDaylightTime/1" -> (zone, args) -> zone.inDaylightTime(args.as(0, Date.class));
      case "useDaylightTime/0" -> (zone, args) -> zone.useDaylightTime();
      case "toZoneId/0" -> (zone, args) -> zone.toZoneId();
      default -> null;
    };
  }

  static @Nullable Method<SimpleDateFormat> ofFormat(String signature) {
    return switch (signature) {
      case "format/1" -> (format, args) -> args.charge(format.format(args.get(0)));
      case "parse/1" -> CalendarMethods::parse;
      case "toPattern/0" -> (format, args) -> format.toPattern();
      case "getTimeZone/0" -> (format, args) -> format.getTimeZone();
      case "applyPattern/1" -> change((format, args) -> format.applyPattern(args.string(0)));
      case "setTimeZone/1" ->
          change((format, args) -> format.setTimeZone(args.as(0, TimeZone.class)));
      case "setLenient/1" ->
          change((format, args) -> format.setLenient(Conversions.flag(args.get(0))));
      default -> null;
    };
  }

  private static <T> Method<T> change(BiConsumer<T, Arguments> setter) {
    return (self, args) -> CollectionMethods.done(() -> setter.accept(self, args));
  }

  private static void setDate(Calendar calendar, Arguments args) {
    int[] fields = {
      Calendar.YEAR,
      Calendar.MONTH,
      Calendar.DATE,
      Calendar.HOUR_OF_DAY,
      Calendar.MINUTE,
      Calendar.SECOND
    };
    for (int i = 0; i < args.count(); i++) {
      calendar.set(fields[i], args.integer(i));
    }
  }

  private static Date parse(SimpleDateFormat format, Arguments args) {
    try {
      return format.parse(args.string(0));
    } catch (ParseException e) {
      throw new UnparseableDate(String.valueOf(e.getMessage()));
    }
  }

  private static ScriptCalendar calendar(Arguments args, TimeZone zone, Locale locale) {
    return new ScriptCalendar(new GregorianCalendar(zone, locale), args.clock());
  }

  private static SimpleDateFormat format(String pattern, Locale locale) {
    SimpleDateFormat format = new SimpleDateFormat(pattern, locale);
    format.setTimeZone(utc());
    return format;
  }

  private static TimeZone utc() {
    return TimeZone.getTimeZone("UTC");
  }
}
