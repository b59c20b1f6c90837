package dev.shardlab.time;

import dev.shardlab.engine.DateTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.WeekFields;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A mapping's or a request's {@code format}: alternatives joined by {@code ||}. */
public final class DateFormat {
  public static final String DEFAULT_PATTERN = "strict_date_optional_time||epoch_millis";
  public static final String DEFAULT_NANOS_PATTERN =
      "strict_date_optional_time_nanos||epoch_millis";

  /** English, with weeks that start on Sunday. */
  public static final String DEFAULT_LOCALE = "en";

  /** Makes a locale count weeks as Germany does, which is the ISO way. */
  private static final String ISO_WEEKS = "-u-rg-dezzzz";

  private static final int MAX_PATTERN_LENGTH = 1000;
  private static final int MAX_COMPILED = 1000;
  private static final Map<Key, DateFormat> COMPILED = new ConcurrentHashMap<>();

  private record Key(String pattern, String locale, boolean localEpochs) {}

  private final String pattern;
  private final List<SingleDateFormat> alternatives;
  private final boolean isoFirst;
  private final boolean localEpochs;

  private DateFormat(Key key) {
    pattern = key.pattern();
    localEpochs = key.localEpochs();
    if (pattern.isEmpty()) {
      throw EngineException.illegalArgument("No date pattern provided");
    }
    if (pattern.length() > MAX_PATTERN_LENGTH) {
      throw EngineException.illegalArgument(
          "a date format may have at most " + MAX_PATTERN_LENGTH + " characters");
    }
    // A leading 8 once chose java.time over Joda.
    String[] names = (pattern.startsWith("8") ? pattern.substring(1) : pattern).split("\\|\\|", -1);
    alternatives = Arrays.stream(names).map(name -> alternative(name, key.locale())).toList();
    isoFirst = names[0].matches("(strict_)?date_optional_time(_nanos)?");
  }

  /** Cheap to call again with the same pattern. Refuses a bad one. */
  public static DateFormat of(String pattern) {
    return of(pattern, DEFAULT_LOCALE);
  }

  /** {@code locale} is a language tag. It gives the names and the weeks of custom patterns. */
  public static DateFormat of(String pattern, String locale) {
    return of(pattern, locale, true);
  }

  /** With {@code localEpochs}, an epoch value is read as local time in the request's zone. */
  public static DateFormat of(String pattern, String locale, boolean localEpochs) {
    if (COMPILED.size() > MAX_COMPILED) {
      COMPILED.clear();
    }
    return COMPILED.computeIfAbsent(new Key(pattern, locale, localEpochs), DateFormat::new);
  }

  public static String defaultLocale(Engine engine) {
    String language = engine.has(DateTraits.ENGLISH_NAMES_IN_PATTERNS) ? DEFAULT_LOCALE : "und";
    return engine.has(DateTraits.ISO_WEEKS_IN_PATTERNS) ? language + ISO_WEEKS : language;
  }

  public String pattern() {
    return pattern;
  }

  /** Whether the text is a date in this format, for dynamic mapping. */
  public boolean matches(String text) {
    return tryParse(text, ZoneOffset.UTC, false) != null;
  }

  /** A document's date, in UTC unless the text says otherwise. */
  public long parseMillis(String text) {
    return parseMillis(text.toCharArray(), 0, text.length());
  }

  /** The same from a parser's buffer. */
  public long parseMillis(char[] text, int offset, int length) {
    long millis = isoFirst ? IsoDates.parseMillis(text, offset, length) : IsoDates.UNPARSED;
    return millis != IsoDates.UNPARSED
        ? millis
        : Instants.toMillis(parse(new String(text, offset, length), ZoneOffset.UTC, false));
  }

  /** A document's {@code date_nanos}. Refuses dates outside 1970 to 2262. */
  public long parseNanos(String text) {
    return Instants.toNanos(parse(text, ZoneOffset.UTC, false));
  }

  /** With {@code roundUp}, missing parts of the time take their last value, not their first. */
  public Instant parse(String text, ZoneId zone, boolean roundUp) {
    Instant instant = tryParse(text, zone, roundUp);
    if (instant == null) {
      throw EngineException.illegalArgument(
          text.isEmpty()
              ? "cannot parse empty date"
              : "failed to parse date field [" + text + "] with format [" + pattern + "]");
    }
    return instant;
  }

  /** In the first alternative. */
  public String print(Instant instant, ZoneId zone) {
    try {
      return alternatives.get(0).print(instant, zone);
    } catch (DateTimeException e) {
      throw EngineException.illegalArgument(
          "cannot print [" + instant + "] with format [" + pattern + "]: " + e.getMessage());
    }
  }

  public String printMillis(long millis, ZoneId zone) {
    Instant instant = Instant.ofEpochMilli(millis);
    if (isoFirst) {
      int offsetSeconds = Zones.offsetSeconds(zone, instant);
      if (IsoDates.canPrint(millis, offsetSeconds)) {
        return IsoDates.print(millis, offsetSeconds);
      }
    }
    return print(instant, zone);
  }

  private @Nullable Instant tryParse(String text, ZoneId zone, boolean roundUp) {
    for (SingleDateFormat alternative : alternatives) {
      boolean inUtc = alternative instanceof EpochFormat && !localEpochs;
      Instant instant = alternative.parse(text, inUtc ? ZoneOffset.UTC : zone, roundUp);
      if (instant != null) {
        return instant;
      }
    }
    return null;
  }

  private SingleDateFormat alternative(String name, String languageTag) {
    if (name.isEmpty()) {
      throw EngineException.illegalArgument(
          "Cannot have empty element in multi date format pattern: " + pattern);
    }
    SingleDateFormat named = NamedDateFormats.named(name);
    if (named != null) {
      return named;
    }
    try {
      Locale locale = Locale.forLanguageTag(languageTag);
      DateTimeFormatter custom =
          DateTimeFormatter.ofPattern(name, locale).withResolverStyle(ResolverStyle.STRICT);
      return new CalendarFormat(custom, custom, WeekFields.of(locale), false);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw EngineException.illegalArgument("Invalid format: [" + name + "]: " + e.getMessage());
    } catch (ClassCastException e) {
      // The JDK fails so on a padded number that another follows, as in "psh".
      throw EngineException.illegalArgument(
          "Invalid format: [" + name + "]: misplaced padding [p]");
    }
  }
}
