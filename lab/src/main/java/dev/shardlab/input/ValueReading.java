package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.IpAddresses;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One way to understand a field's values. A field gets the first that fits every one of them. */
enum ValueReading {
  EPOCH_MILLIS,
  EPOCH_SECONDS,
  DECIMAL_POINT,
  DECIMAL_COMMA,
  DAY_FIRST,
  MONTH_FIRST,
  BOOLEAN,
  ADDRESS;

  /** March 1973 in milliseconds, and the year 5138 in seconds. */
  private static final double SMALLEST_MILLIS = 1e11;

  /** March 1973 in seconds, and far above a spreadsheet's count of days or a 20240131. */
  private static final double SMALLEST_SECONDS = 1e8;

  private static final double LARGEST_MILLIS = 1e14;
  private static final int LONGEST_GAP = 7;
  private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}");
  private static final Pattern GAP =
      Pattern.compile("(?i)|-+|\\?|n/?a|#n/a|nan|nat|null|none|nil|\\\\N|\\(empty\\)");

  /** Whether this is one of the usual ways to write "no value" among numbers or dates. */
  static boolean isGap(JsonNode value) {
    return value.isTextual()
        && value.asText().length() <= LONGEST_GAP
        && GAP.matcher(value.asText().strip()).matches();
  }

  static boolean isAddress(String text) {
    try {
      return IpAddresses.parse(text).length > 0;
    } catch (EngineException e) {
      return false;
    }
  }

  boolean isSpelledDate() {
    return this == DAY_FIRST || this == MONTH_FIRST;
  }

  boolean isNumber() {
    return this == DECIMAL_POINT || this == DECIMAL_COMMA;
  }

  /** Saves reading a value twice: points and commas, or day and month, are not in question here. */
  boolean agreesWithRivalOn(JsonNode value) {
    if (value.isNumber()) {
      return true;
    }
    String text = value.asText();
    return isNumber()
        ? text.indexOf('.') < 0 && text.indexOf(',') < 0
        : isSpelledDate() && YEAR_FIRST.matcher(text).lookingAt();
  }

  /** The value as the engine should get it, or null if it cannot be read this way. */
  @Nullable JsonNode read(JsonNode value, @Nullable ZoneId zone) {
    return switch (this) {
      case EPOCH_MILLIS -> instant(value, SMALLEST_MILLIS, LARGEST_MILLIS, 1);
      case EPOCH_SECONDS -> instant(value, SMALLEST_SECONDS, SMALLEST_MILLIS, 1_000);
      case DECIMAL_POINT, DECIMAL_COMMA ->
          value.isNumber()
              ? value
              : SpelledNumbers.parse(value.asText().strip(), this == DECIMAL_COMMA);
      case DAY_FIRST, MONTH_FIRST ->
          SpelledDates.parse(value.asText().strip(), this == DAY_FIRST, zone);
      case ADDRESS -> isAddress(value.asText()) ? value : null;
      case BOOLEAN ->
          switch (value.asText().toLowerCase(Locale.ROOT)) {
            case "true" -> BooleanNode.TRUE;
            case "false" -> BooleanNode.FALSE;
            default -> null;
          };
    };
  }

  /**
   * The same for a reading that fits all of a field's values, so that only the markers of a gap are
   * unreadable.
   */
  JsonNode respell(JsonNode value, @Nullable ZoneId zone) {
    return value.isNull()
        ? value
        : Objects.requireNonNullElse(read(value, zone), NullNode.getInstance());
  }

  private static @Nullable JsonNode instant(
      JsonNode value, double from, double to, int millisPerUnit) {
    JsonNode number = DECIMAL_POINT.read(value, null);
    return number == null || number.asDouble() < from || number.asDouble() >= to
        ? null
        : LongNode.valueOf(Math.round(number.asDouble() * millisPerUnit));
  }
}
