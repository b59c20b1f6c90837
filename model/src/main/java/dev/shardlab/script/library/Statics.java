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
public final class Statics {
  private static final Set<String> CLASSES =
      Set.of(
          "Math",
          "Integer",
          "Long",
          "Float",
          "Double",
          "Boolean",
          "Character",
          "String",
          "Objects",
          "Arrays",
          "Collections",
          "Collectors",
          "MovingFunctions",
          "Instant",
          "ZonedDateTime",
          "LocalDate",
          "LocalDateTime",
          "Duration",
          "ZoneId",
          "ZoneOffset",
          "DateTimeFormatter",
          "ChronoUnit",
          "ChronoField",
          "IsoFields",
          "DayOfWeek",
          "Month",
          "TextStyle",
          "Locale",
          "System");
  private static final Pattern DIGITS = Pattern.compile("\\d{1,10}");

  private Statics() {}

  public static boolean isClass(String name) {
    return CLASSES.contains(name);
  }

  public static @Nullable Object constant(String owner, String name) {
    return switch (owner) {
      case "ChronoUnit" -> named(ChronoUnit.values(), name);
      case "ChronoField" -> named(ChronoField.values(), name);
      case "DayOfWeek" -> named(DayOfWeek.values(), name);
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
      default -> ofDates(owner + "." + signature);
    };
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // The script is the one that builds.
  public static Method.@Nullable Static constructor(String signature) {
    return switch (signature) {
      case "ArrayList/0" -> arguments -> new ArrayList<>();
      case "ArrayList/1" -> arguments -> new ArrayList<>(arguments.elements(0));
      case "HashSet/0" -> arguments -> new HashSet<>();
      case "HashSet/1" -> arguments -> new HashSet<>(arguments.elements(0));
      case "LinkedHashSet/0" -> arguments -> new LinkedHashSet<>();
      case "LinkedHashSet/1" -> arguments -> new LinkedHashSet<>(arguments.elements(0));
      case "TreeSet/0" -> arguments -> new TreeSet<>();
      case "HashMap/0" -> arguments -> new HashMap<>();
      case "HashMap/1" -> arguments -> new HashMap<>((Map<?, ?>) arguments.as(0, Map.class));
      case "LinkedHashMap/0" -> arguments -> new LinkedHashMap<>();
      case "TreeMap/0" -> arguments -> new TreeMap<>();
      case "StringBuilder/0" -> arguments -> new StringBuilder();
      case "StringBuilder/1" -> arguments -> new StringBuilder(arguments.string(0));
      case "Exception/1", "RuntimeException/1" ->
          arguments -> new RuntimeException(arguments.string(0));
      case "IllegalArgumentException/1" ->
          arguments -> new IllegalArgumentException(arguments.string(0));
      case "IllegalStateException/1" -> arguments -> new IllegalStateException(arguments.string(0));
      default -> null;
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
      case "Integer.parseInt/1" -> arguments -> Integer.parseInt(arguments.string(0));
      case "Integer.parseInt/2" ->
          arguments -> Integer.parseInt(arguments.string(0), arguments.integer(1));
      case "Long.parseLong/1" -> arguments -> Long.parseLong(arguments.string(0));
      case "Long.parseLong/2" ->
          arguments -> Long.parseLong(arguments.string(0), arguments.integer(1));
      case "Float.parseFloat/1" -> arguments -> Float.parseFloat(arguments.string(0));
      case "Double.parseDouble/1" -> arguments -> Double.parseDouble(arguments.string(0));
      case "Boolean.parseBoolean/1" -> arguments -> Boolean.parseBoolean(arguments.string(0));
      case "Integer.valueOf/1" -> arguments -> arguments.integer(0);
      case "Long.valueOf/1" -> arguments -> arguments.whole(0);
      case "Double.valueOf/1" -> arguments -> arguments.number(0);
      case "Integer.toString/1", "Long.toString/1" ->
          arguments -> Long.toString(arguments.whole(0));
      case "Double.toString/1" -> arguments -> Double.toString(arguments.number(0));
      case "Integer.toHexString/1" -> arguments -> Integer.toHexString(arguments.integer(0));
      case "Long.toHexString/1" -> arguments -> Long.toHexString(arguments.whole(0));
      case "Integer.compare/2", "Long.compare/2" ->
          arguments -> Long.compare(arguments.whole(0), arguments.whole(1));
      case "Double.compare/2" ->
          arguments -> Double.compare(arguments.number(0), arguments.number(1));
      case "Integer.min/2" -> arguments -> Math.min(arguments.integer(0), arguments.integer(1));
      case "Integer.max/2" -> arguments -> Math.max(arguments.integer(0), arguments.integer(1));
      case "Long.min/2" -> arguments -> Math.min(arguments.whole(0), arguments.whole(1));
      case "Long.max/2" -> arguments -> Math.max(arguments.whole(0), arguments.whole(1));
      case "Double.isNaN/1", "Float.isNaN/1" -> arguments -> Double.isNaN(arguments.number(0));
      case "Double.isFinite/1" -> arguments -> Double.isFinite(arguments.number(0));
      case "Double.isInfinite/1" -> arguments -> Double.isInfinite(arguments.number(0));
      case "Character.isDigit/1" -> arguments -> Character.isDigit(arguments.integer(0));
      case "Character.isLetter/1" -> arguments -> Character.isLetter(arguments.integer(0));
      case "Character.isUpperCase/1" -> arguments -> Character.isUpperCase(arguments.integer(0));
      case "Character.isWhitespace/1" -> arguments -> Character.isWhitespace(arguments.integer(0));
      default -> null;
    };
  }

  private static Method.@Nullable Static ofUtilities(String signature) {
    return switch (signature) {
      case "String.valueOf/1", "Objects.toString/1" ->
          arguments -> String.valueOf(arguments.get(0));
      case "String.join/2" ->
          arguments ->
              TextMethods.join(arguments.string(0), arguments.elements(1), arguments.budget());
      case "String.format/2" -> Statics::format;
      case "Objects.equals/2" -> arguments -> Objects.equals(arguments.get(0), arguments.get(1));
      case "Objects.isNull/1" -> arguments -> arguments.get(0) == null;
      case "Objects.nonNull/1" -> arguments -> arguments.get(0) != null;
      case "Arrays.asList/1" -> arguments -> arguments.elements(0);
      case "Collections.emptyList/0" -> arguments -> List.of();
      case "Collections.emptyMap/0" -> arguments -> Map.of();
      case "Collections.singletonList/1" ->
          arguments -> Collections.singletonList(arguments.get(0));
      case "Collections.singleton/1" -> arguments -> Collections.singleton(arguments.get(0));
      case "Collections.min/1" ->
          arguments -> Collections.min(arguments.elements(0), arguments.order(1));
      case "Collections.max/1" ->
          arguments -> Collections.max(arguments.elements(0), arguments.order(1));
      case "Collections.frequency/2" ->
          arguments -> Collections.frequency(arguments.elements(0), arguments.get(1));
      case "Collections.reverse/1" ->
          arguments ->
              CollectionMethods.done(() -> Collections.reverse(arguments.as(0, List.class)));
      case "Collections.sort/1", "Collections.sort/2" ->
          arguments ->
              CollectionMethods.sort(
                  Methods.unchecked(arguments.as(0, List.class)), arguments.order(1));
      default -> null;
    };
  }

  private static Method.@Nullable Static ofDates(String signature) {
    return switch (signature) {
      case "Instant.ofEpochMilli/1" -> arguments -> Instant.ofEpochMilli(arguments.whole(0));
      case "Instant.ofEpochSecond/1" -> arguments -> Instant.ofEpochSecond(arguments.whole(0));
      case "Instant.parse/1" -> arguments -> Instant.parse(arguments.string(0));
      case "ZonedDateTime.parse/1" -> arguments -> ZonedDateTime.parse(arguments.string(0));
      case "ZonedDateTime.parse/2" ->
          arguments ->
              ZonedDateTime.parse(arguments.string(0), arguments.as(1, DateTimeFormatter.class));
      case "ZonedDateTime.ofInstant/2" ->
          arguments ->
              ZonedDateTime.ofInstant(
                  arguments.as(0, Instant.class), arguments.as(1, ZoneId.class));
      case "ZonedDateTime.of/8" ->
          arguments ->
              date(arguments)
                  .atTime(
                      arguments.integer(3),
                      arguments.integer(4),
                      arguments.integer(5),
                      arguments.integer(6))
                  .atZone(arguments.as(7, ZoneId.class));
      case "LocalDate.of/3" -> Statics::date;
      case "LocalDate.parse/1" -> arguments -> LocalDate.parse(arguments.string(0));
      case "LocalDate.parse/2" ->
          arguments ->
              LocalDate.parse(arguments.string(0), arguments.as(1, DateTimeFormatter.class));
      case "LocalDateTime.parse/1" -> arguments -> LocalDateTime.parse(arguments.string(0));
      case "LocalDateTime.parse/2" ->
          arguments ->
              LocalDateTime.parse(arguments.string(0), arguments.as(1, DateTimeFormatter.class));
      case "LocalDateTime.ofInstant/2" ->
          arguments ->
              LocalDateTime.ofInstant(
                  arguments.as(0, Instant.class), arguments.as(1, ZoneId.class));
      case "Duration.between/2" ->
          arguments ->
              Duration.between(arguments.as(0, Temporal.class), arguments.as(1, Temporal.class));
      case "Duration.ofDays/1" -> arguments -> Duration.ofDays(arguments.whole(0));
      case "Duration.ofHours/1" -> arguments -> Duration.ofHours(arguments.whole(0));
      case "Duration.ofMinutes/1" -> arguments -> Duration.ofMinutes(arguments.whole(0));
      case "Duration.ofMillis/1" -> arguments -> Duration.ofMillis(arguments.whole(0));
      case "ZoneId.of/1", "ZoneOffset.of/1" -> arguments -> ZoneId.of(arguments.string(0));
      case "ZoneOffset.ofHours/1" -> arguments -> ZoneOffset.ofHours(arguments.integer(0));
      case "DayOfWeek.of/1" -> arguments -> DayOfWeek.of(arguments.integer(0));
      case "Month.of/1" -> arguments -> Month.of(arguments.integer(0));
      case "DateTimeFormatter.ofPattern/1" ->
          arguments -> DateTimeFormatter.ofPattern(arguments.string(0), Locale.ENGLISH);
      case "DateTimeFormatter.ofPattern/2" ->
          arguments ->
              DateTimeFormatter.ofPattern(arguments.string(0), arguments.as(1, Locale.class));
      case "Locale.forLanguageTag/1" -> arguments -> Locale.forLanguageTag(arguments.string(0));
      default -> null;
    };
  }

  private static Method.@Nullable Static movingFunction(String signature) {
    return switch (signature) {
      case "min/1" -> arguments -> MovingFunctions.min(arguments.numbers(0));
      case "max/1" -> arguments -> MovingFunctions.max(arguments.numbers(0));
      case "sum/1" -> arguments -> MovingFunctions.sum(arguments.numbers(0));
      case "unweightedAvg/1" -> arguments -> MovingFunctions.unweightedAvg(arguments.numbers(0));
      case "linearWeightedAvg/1" ->
          arguments -> MovingFunctions.linearWeightedAvg(arguments.numbers(0));
      case "stdDev/2" ->
          arguments -> MovingFunctions.stdDev(arguments.numbers(0), arguments.number(1));
      case "ewma/2" -> arguments -> MovingFunctions.ewma(arguments.numbers(0), arguments.number(1));
      case "holt/3" ->
          arguments ->
              MovingFunctions.holt(arguments.numbers(0), arguments.number(1), arguments.number(2));
      case "holtWinters/6" ->
          arguments ->
              new HoltWinters(
                      arguments.number(1),
                      arguments.number(2),
                      arguments.number(3),
                      arguments.integer(4),
                      Conversions.flag(arguments.get(5)))
                  .next(arguments.numbers(0));
      default -> null;
    };
  }

  private static LocalDate date(Arguments arguments) {
    return LocalDate.of(arguments.integer(0), arguments.integer(1), arguments.integer(2));
  }

  /** A pattern can ask for any width, and can print one argument many times. */
  private static String format(Arguments arguments) {
    String pattern = arguments.string(0);
    Budget budget = arguments.budget();
    for (String specifier : pattern.substring(pattern.indexOf('%') + 1).split("%", -1)) {
      budget.weighOrNull(arguments.get(1));
      DIGITS
          .matcher(specifier.split("[A-Za-z]", 2)[0])
          .results()
          .forEach(width -> budget.allocate(Long.parseLong(width.group())));
    }
    return String.format(Locale.ROOT, pattern, arguments.elements(1).toArray());
  }

  private static @Nullable Object named(Enum<?>[] constants, String name) {
    return Stream.of(constants)
        .filter(constant -> constant.name().equals(name))
        .findFirst()
        .orElse(null);
  }
}
