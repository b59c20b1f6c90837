package dev.shardlab.dashboard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.InputException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A length of time as the tools write it, such as {@code 30s} or {@code 1M}. */
public record TimeSpan(long amount, String unit) {
  private static final long DAY = 86_400_000;
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{1,7}(?:\\.\\d{1,4})?)? ?(ms|[smhdwMqy])");

  /** From the longest to the shortest. */
  private static final List<String> FIXED_UNITS = List.of("d", "h", "m", "s", "ms");

  private static final Map<String, Long> MILLIS =
      Map.of(
          "ms",
          1L,
          "s",
          1_000L,
          "m",
          60_000L,
          "h",
          3_600_000L,
          "d",
          DAY,
          "w",
          7 * DAY,
          "M",
          30 * DAY,
          "q",
          91 * DAY,
          "y",
          365 * DAY);

  /** A unit alone means one of it. */
  public static TimeSpan parse(String text) {
    Matcher written = WRITTEN.matcher(text.strip());
    double amount =
        !written.matches()
            ? 0
            : written.group(1) == null ? 1 : Double.parseDouble(written.group(1));
    if (amount == 0) {
      throw new InputException(
          InputException.quote(text) + " is not an interval such as 30s or 1d");
    }
    TimeSpan whole = new TimeSpan((long) amount, written.group(2));
    return amount == Math.rint(amount)
        ? whole
        : ofMillis(Math.round(amount * new TimeSpan(1, whole.unit).millis()));
  }

  public static List<TimeSpan> listOf(String spaced) {
    return Stream.of(spaced.split(" ", -1)).map(TimeSpan::parse).toList();
  }

  /** In the longest fixed unit that divides it. */
  public static TimeSpan ofMillis(long millis) {
    long length = Math.max(1, millis);
    String unit =
        FIXED_UNITS.stream()
            .filter(each -> length % new TimeSpan(1, each).millis() == 0)
            .findFirst()
            .orElseThrow();
    return new TimeSpan(length / new TimeSpan(1, unit).millis(), unit);
  }

  /** A month counts as 30 days, and a year as 365. */
  public long millis() {
    return amount * requireNonNull(MILLIS.get(unit));
  }

  public boolean hasFixedUnit() {
    return FIXED_UNITS.contains(unit);
  }

  /** Puts it among the options of a {@code date_histogram}. */
  public void putInto(ObjectNode options, boolean prefersCalendar) {
    if (amount == 1 && (!hasFixedUnit() || (prefersCalendar && !unit.endsWith("s")))) {
      options.put("calendar_interval", toString());
    } else {
      options.put("fixed_interval", (hasFixedUnit() ? this : ofMillis(millis())).toString());
    }
  }

  @Override
  public String toString() {
    return amount + unit;
  }
}
