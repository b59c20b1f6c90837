package dev.shardlab.script.syntax;

import dev.shardlab.geo.GeoPoint;
import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type that a script may name.
 *
 * @param boxed the class of its values; an array is a list of fixed size
 */
public record Type(String name, Class<?> boxed) {
  public static final Type DEF = new Type("def", Object.class);

  public static final Type BOOLEAN = new Type("boolean", Boolean.class);
  public static final Type INT = new Type("int", Integer.class);
  public static final Type LONG = new Type("long", Long.class);
  public static final Type FLOAT = new Type("float", Float.class);
  public static final Type DOUBLE = new Type("double", Double.class);

  private static final String ARRAY = "[]";
  private static final Map<String, Type> BY_NAME = new HashMap<>();

  static {
    Stream.of(DEF, BOOLEAN, INT, LONG, FLOAT, DOUBLE).forEach(type -> BY_NAME.put(type.name, type));
    Map.of("void", Object.class, "char", Character.class, "byte", Byte.class, "short", Short.class)
        .forEach((name, boxed) -> BY_NAME.put(name, new Type(name, boxed)));
    Stream.of(
            Object.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Number.class,
            String.class,
            CharSequence.class,
            StringBuilder.class,
            Collection.class,
            Iterator.class,
            List.class,
            ArrayList.class,
            Set.class,
            HashSet.class,
            LinkedHashSet.class,
            TreeSet.class,
            Map.class,
            HashMap.class,
            LinkedHashMap.class,
            TreeMap.class,
            Pattern.class,
            Matcher.class,
            ZonedDateTime.class,
            Instant.class,
            LocalDate.class,
            LocalDateTime.class,
            LocalTime.class,
            Duration.class,
            ZoneId.class,
            ZoneOffset.class,
            DayOfWeek.class,
            Month.class,
            ChronoUnit.class,
            ChronoField.class,
            DateTimeFormatter.class,
            Locale.class,
            Date.class,
            TimeZone.class,
            DateFormat.class,
            SimpleDateFormat.class,
            GeoPoint.class,
            Exception.class,
            RuntimeException.class,
            ArithmeticException.class,
            ClassCastException.class,
            IllegalArgumentException.class,
            IllegalStateException.class,
            IndexOutOfBoundsException.class,
            NullPointerException.class,
            NumberFormatException.class)
        .forEach(type -> BY_NAME.put(type.getSimpleName(), new Type(type.getSimpleName(), type)));
    Map.of(
            "Map.Entry",
            Map.Entry.class,
            "Calendar",
            ScriptCalendar.class,
            "GregorianCalendar",
            ScriptCalendar.class,
            "ParseException",
            UnparseableDate.class)
        .forEach((name, boxed) -> BY_NAME.put(name, new Type(name, boxed)));
  }

  static @Nullable Type named(String name) {
    return BY_NAME.get(name);
  }

  Type array() {
    return new Type(name + ARRAY, List.class);
  }

  public boolean isPrimitive() {
    return boxed != Object.class && Character.isLowerCase(name.charAt(0)) && !name.endsWith(ARRAY);
  }
}
