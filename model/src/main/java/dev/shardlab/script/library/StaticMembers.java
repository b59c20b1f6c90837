package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Conversions;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Static methods, constants and constructors, by their qualified names. */
public final class StaticMembers {
  private static final Set<String> CLASSES =
      Set.of(
          """
          Math Integer Long Float Double Boolean Character String Objects Arrays Collections
          Collectors MovingFunctions Instant ZonedDateTime LocalDate LocalDateTime Duration ZoneId
          ZoneOffset DateTimeFormatter ChronoUnit ChronoField IsoFields DayOfWeek Month TextStyle
          Locale System Calendar GregorianCalendar TimeZone Date
          """
              .split("\\s"));
  private static final Pattern DIGITS = Pattern.compile("\\d{1,10}");

  private StaticMembers() {}

  public static boolean isClass(String name) {
    return CLASSES.contains(name);
  }

  public static @Nullable Object constant(String owner, String name) {
    return switch (owner) {
      case "ChronoUnit" -> named(ChronoUnit.values(), name);
      case "ChronoField" -> named(ChronoField.values(), name);
      case "DayOfWeek" -> named(DayOfWeek.values(), name);
      case "Calendar", "GregorianCalendar" -> CalendarMethods.constant(name);
      case "Month" -> named(Month.values(), name);
      case "TextStyle" -> named(TextStyle.values(), name);
      default -> constant(owner + "." + name);
    };
  }

  public static Method.@Nullable Static method(String owner, String signature) {
    return switch (owner) {
      case "MovingFunctions" -> movingFunction(signature);
      case "Collectors" -> StreamMethods.collector(signature);
      case "Integer", "Long", "Float", "Double", "Boolean", "Character" ->
          ofPrimitives(owner + "." + signature);
      case "String", "Objects", "Arrays", "Collections" -> ofUtilities(owner + "." + signature);
      case "System", "Calendar", "GregorianCalendar", "TimeZone", "Date" ->
          CalendarMethods.staticMethod(owner + "." + signature);
      default -> ofDates(owner + "." + signature);
    };
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // The script is the one that builds.
  public static Method.@Nullable Static constructor(String signature) {
    return switch (signature) {
      case "ArrayList/0" -> args -> new ArrayList<>();
      case "ArrayList/1" -> args -> new ArrayList<>(args.elements(0));
      case "HashSet/0" -> args -> new HashSet<>();
      case "HashSet/1" -> args -> new HashSet<>(args.elements(0));
      case "LinkedHashSet/0" -> args -> new LinkedHashSet<>();
      case "LinkedHashSet/1" -> args -> new LinkedHashSet<>(args.elements(0));
      case "TreeSet/0" -> args -> new TreeSet<>();
      case "HashMap/0" -> args -> new HashMap<>();
      case "HashMap/1" -> args -> new HashMap<>((Map<?, ?>) args.as(0, Map.class));
      case "LinkedHashMap/0" -> args -> new LinkedHashMap<>();
      case "TreeMap/0" -> args -> new TreeMap<>();
      case "StringBuilder/0" -> args -> new StringBuilder();
      case "StringBuilder/1" -> args -> new StringBuilder(args.string(0));
      case "Exception/1", "RuntimeException/1" -> args -> new RuntimeException(args.string(0));
      case "IllegalArgumentException/1" -> args -> new IllegalArgumentException(args.string(0));
      case "IllegalStateException/1" -> args -> new IllegalStateException(args.string(0));
      default -> CalendarMethods.constructor(signature);
    };
  }

  private static @Nullable Object constant(String name) {
    return switch (name) {
      case "Math.PI" -> Math.PI;
      case "Math.E" -> Math.E;
      case "Integer.MIN_VALUE" -> Integer.MIN_VALUE;
      case "Integer.MAX_VALUE" -> Integer.MAX_VALUE;
      case "Long.MIN_VALUE" -> Long.MIN_VALUE;
      case "Long.MAX_VALUE" -> Long.MAX_VALUE;
      case "Float.MAX_VALUE" -> Float.MAX_VALUE;
      case "Float.NaN" -> Float.NaN;
      case "Double.MIN_VALUE" -> Double.MIN_VALUE;
      case "Double.MAX_VALUE" -> Double.MAX_VALUE;
      case "Double.NaN" -> Double.NaN;
      case "Double.POSITIVE_INFINITY" -> Double.POSITIVE_INFINITY;
      case "Double.NEGATIVE_INFINITY" -> Double.NEGATIVE_INFINITY;
      case "Boolean.TRUE" -> true;
      case "Boolean.FALSE" -> false;
      case "Locale.ROOT" -> Locale.ROOT;
      case "Locale.ENGLISH" -> Locale.ENGLISH;
      case "Locale.US" -> Locale.US;
      case "ZoneOffset.UTC" -> ZoneOffset.UTC;
      case "Instant.EPOCH" -> Instant.EPOCH;
      case "IsoFields.WEEK_OF_WEEK_BASED_YEAR" -> IsoFields.WEEK_OF_WEEK_BASED_YEAR;
      case "IsoFields.WEEK_BASED_YEAR" -> IsoFields.WEEK_BASED_YEAR;
      case "IsoFields.QUARTER_OF_YEAR" -> IsoFields.QUARTER_OF_YEAR;
      case "DateTimeFormatter.ISO_INSTANT" -> DateTimeFormatter.ISO_INSTANT;
      case "DateTimeFormatter.ISO_DATE" -> DateTimeFormatter.ISO_DATE;
      case "DateTimeFormatter.ISO_DATE_TIME" -> DateTimeFormatter.ISO_DATE_TIME;
      case "DateTimeFormatter.ISO_LOCAL_DATE" -> DateTimeFormatter.ISO_LOCAL_DATE;
      case "DateTimeFormatter.ISO_LOCAL_DATE_TIME" -> DateTimeFormatter.ISO_LOCAL_DATE_TIME;
      case "DateTimeFormatter.ISO_OFFSET_DATE_TIME" -> DateTimeFormatter.ISO_OFFSET_DATE_TIME;
      case "DateTimeFormatter.ISO_ZONED_DATE_TIME" -> DateTimeFormatter.ISO_ZONED_DATE_TIME;
      default -> null;
    };
  }

  private static Method.@Nullable Static ofPrimitives(String signature) {
    return switch (signature) {
      case "Integer.parseInt/1" -> args -> Integer.parseInt(args.string(0));
      case "Integer.parseInt/2" -> args -> Integer.parseInt(args.string(0), args.integer(1));
      case "Long.parseLong/1" -> args -> Long.parseLong(args.string(0));
      case "Long.parseLong/2" -> args -> Long.parseLong(args.string(0), args.integer(1));
      case "Float.parseFloat/1" -> args -> Float.parseFloat(args.string(0));
      case "Double.parseDouble/1" -> args -> Double.parseDouble(args.string(0));
      case "Boolean.parseBoolean/1" -> args -> Boolean.parseBoolean(args.string(0));
      case "Integer.valueOf/1" -> args -> args.integer(0);
      case "Long.valueOf/1" -> args -> args.whole(0);
      case "Double.valueOf/1" -> args -> args.number(0);
      case "Integer.toString/1", "Long.toString/1" -> args -> Long.toString(args.whole(0));
      case "Double.toString/1" -> args -> Double.toString(args.number(0));
      case "Integer.toHexString/1" -> args -> Integer.toHexString(args.integer(0));
      case "Long.toHexString/1" -> args -> Long.toHexString(args.whole(0));
      case "Integer.compare/2", "Long.compare/2" ->
          args -> Long.compare(args.whole(0), args.whole(1));
      case "Double.compare/2" -> args -> Double.compare(args.number(0), args.number(1));
      case "Integer.min/2" -> args -> Math.min(args.integer(0), args.integer(1));
      case "Integer.max/2" -> args -> Math.max(args.integer(0), args.integer(1));
      case "Long.min/2" -> args -> Math.min(args.whole(0), args.whole(1));
      case "Long.max/2" -> args -> Math.max(args.whole(0), args.whole(1));
      case "Double.isNaN/1", "Float.isNaN/1" -> args -> Double.isNaN(args.number(0));
      case "Double.isFinite/1" -> args -> Double.isFinite(args.number(0));
      case "Double.isInfinite/1" -> args -> Double.isInfinite(args.number(0));
      case "Character.isDigit/1" -> args -> Character.isDigit(args.integer(0));
      case "Character.isLetter/1" -> args -> Character.isLetter(args.integer(0));
      case "Character.isUpperCase/1" -> args -> Character.isUpperCase(args.integer(0));
      case "Character.isWhitespace/1" -> args -> Character.isWhitespace(args.integer(0));
      default -> null;
    };
  }

  private static Method.@Nullable Static ofUtilities(String signature) {
    return switch (signature) {
      case "String.valueOf/1", "Objects.toString/1" -> args -> String.valueOf(args.get(0));
      case "String.join/2" ->
          args -> TextMethods.join(args.string(0), args.elements(1), args.budget());
      case "String.format/2" -> StaticMembers::format;
      case "Objects.equals/2" -> args -> Objects.equals(args.get(0), args.get(1));
      case "Objects.isNull/1" -> args -> args.get(0) == null;
      case "Objects.nonNull/1" -> args -> args.get(0) != null;
      case "Arrays.asList/1" -> args -> args.elements(0);
      case "Collections.emptyList/0" -> args -> List.of();
      case "Collections.emptyMap/0" -> args -> Map.of();
      case "Collections.singletonList/1" -> args -> Collections.singletonList(args.get(0));
      case "Collections.singleton/1" -> args -> Collections.singleton(args.get(0));
      case "Collections.min/1" -> args -> Collections.min(args.elements(0), args.order(1));
      case "Collections.max/1" -> args -> Collections.max(args.elements(0), args.order(1));
      case "Collections.frequency/2" ->
          args -> Collections.frequency(args.elements(0), args.get(1));
      case "Collections.reverse/1" ->
          args -> CollectionMethods.done(() -> Collections.reverse(args.as(0, List.class)));
      case "Collections.sort/1", "Collections.sort/2" ->
          args -> CollectionMethods.sort(Methods.unchecked(args.as(0, List.class)), args.order(1));
      default -> null;
    };
  }

  private static Method.@Nullable Static ofDates(String signature) {
    return switch (signature) {
      case "Instant.ofEpochMilli/1" -> args -> Instant.ofEpochMilli(args.whole(0));
      case "Instant.ofEpochSecond/1" -> args -> Instant.ofEpochSecond(args.whole(0));
      case "Instant.parse/1" -> args -> Instant.parse(args.string(0));
      case "ZonedDateTime.parse/1" -> args -> ZonedDateTime.parse(args.string(0));
      case "ZonedDateTime.parse/2" ->
          args -> ZonedDateTime.parse(args.string(0), args.formatter(1));
      case "ZonedDateTime.ofInstant/2" ->
          args -> ZonedDateTime.ofInstant(args.as(0, Instant.class), args.zone(1));
      case "ZonedDateTime.of/8" ->
          args ->
              date(args)
                  .atTime(args.integer(3), args.integer(4), args.integer(5), args.integer(6))
                  .atZone(args.zone(7));
      case "LocalDate.of/3" -> StaticMembers::date;
      case "LocalDate.parse/1" -> args -> LocalDate.parse(args.string(0));
      case "LocalDate.parse/2" -> args -> LocalDate.parse(args.string(0), args.formatter(1));
      case "LocalDateTime.parse/1" -> args -> LocalDateTime.parse(args.string(0));
      case "LocalDateTime.parse/2" ->
          args -> LocalDateTime.parse(args.string(0), args.formatter(1));
      case "LocalDateTime.ofInstant/2" ->
          args -> LocalDateTime.ofInstant(args.as(0, Instant.class), args.zone(1));
      case "Duration.between/2" ->
          args -> Duration.between(args.as(0, Temporal.class), args.as(1, Temporal.class));
      case "Duration.ofDays/1" -> args -> Duration.ofDays(args.whole(0));
      case "Duration.ofHours/1" -> args -> Duration.ofHours(args.whole(0));
      case "Duration.ofMinutes/1" -> args -> Duration.ofMinutes(args.whole(0));
      case "Duration.ofMillis/1" -> args -> Duration.ofMillis(args.whole(0));
      case "ZoneId.of/1", "ZoneOffset.of/1" -> args -> ZoneId.of(args.string(0));
      case "ZoneOffset.ofHours/1" -> args -> ZoneOffset.ofHours(args.integer(0));
      case "DayOfWeek.of/1" -> args -> DayOfWeek.of(args.integer(0));
      case "Month.of/1" -> args -> Month.of(args.integer(0));
      case "DateTimeFormatter.ofPattern/1" ->
          args -> DateTimeFormatter.ofPattern(args.string(0), Locale.ENGLISH);
      case "DateTimeFormatter.ofPattern/2" ->
          args -> DateTimeFormatter.ofPattern(args.string(0), args.as(1, Locale.class));
      case "Locale.forLanguageTag/1" -> args -> Locale.forLanguageTag(args.string(0));
      default -> null;
    };
  }

  private static Method.@Nullable Static movingFunction(String signature) {
    return switch (signature) {
      case "min/1" -> args -> MovingFunctions.min(args.numbers(0));
      case "max/1" -> args -> MovingFunctions.max(args.numbers(0));
      case "sum/1" -> args -> MovingFunctions.sum(args.numbers(0));
      case "unweightedAvg/1" -> args -> MovingFunctions.unweightedAvg(args.numbers(0));
      case "linearWeightedAvg/1" -> args -> MovingFunctions.linearWeightedAvg(args.numbers(0));
      case "stdDev/2" -> args -> MovingFunctions.stdDev(args.numbers(0), args.number(1));
      case "ewma/2" -> args -> MovingFunctions.ewma(args.numbers(0), args.number(1));
      case "holt/3" ->
          args -> MovingFunctions.holt(args.numbers(0), args.number(1), args.number(2));
      case "holtWinters/6" ->
          args ->
              new HoltWinters(
                      args.number(1),
                      args.number(2),
                      args.number(3),
                      args.integer(4),
                      Conversions.flag(args.get(5)))
                  .next(args.numbers(0));
      default -> null;
    };
  }

  private static LocalDate date(Arguments args) {
    return LocalDate.of(args.integer(0), args.integer(1), args.integer(2));
  }

  /** A pattern can ask for any width, and can print one argument many times. */
  private static String format(Arguments args) {
    String pattern = args.string(0);
    Budget budget = args.budget();
    for (String specifier : pattern.substring(pattern.indexOf('%') + 1).split("%", -1)) {
      budget.chargeOrNull(args.get(1));
      DIGITS
          .matcher(specifier.split("[A-Za-z]", 2)[0])
          .results()
          .forEach(width -> budget.allocate(Long.parseLong(width.group())));
    }
    return String.format(Locale.ROOT, pattern, args.elements(1).toArray());
  }

  private static @Nullable Object named(Enum<?>[] constants, String name) {
    return Stream.of(constants)
        .filter(constant -> constant.name().equals(name))
        .findFirst()
        .orElse(null);
  }
}
