package dev.shardlab.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers, keys and counts as a person wants to read them. */
public final class Words {
  public static final int LINE_WIDTH = 100;

  private static final int LONGEST_KEY = 60;
  private static final int MOST_NAMED = 3;
  public static final int SIGNIFICANT_DIGITS = 5;
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private static final Pattern LINE =
      Pattern.compile("\\S.{0," + (LINE_WIDTH - 3) + "}(?= |$)|\\S+");

  private Words() {}

  /** Such as "1 shard" or "13,059 documents". */
  public static String count(long count, String noun) {
    return number((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String number(double value) {
    return number(value, decimalsFor(value, SIGNIFICANT_DIGITS));
  }

  public static String number(double value, int decimals) {
    if (!Double.isFinite(value)) {
      return "-";
    }
    boolean extreme = Math.abs(value) >= 1e18 || decimals > 12;
    return extreme
        ? String.format(Locale.ROOT, "%.6g", value)
        : String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  /** A share without its sign, such as "32%" or "0.042%". */
  public static String percent(double share) {
    double percent = Math.abs(100 * share);
    return percent > 0 && percent < 0.001
        ? "<0.001%"
        : number(percent, decimalsFor(percent, 2)) + "%";
  }

  /** A user's key, safe to print and short enough for a table. */
  public static String key(String key) {
    String safe = printable(key);
    if (safe.isBlank()) {
      return '"' + safe + '"';
    }
    if (safe.codePointCount(0, safe.length()) <= LONGEST_KEY) {
      return safe;
    }
    // Addresses and paths differ at the end as often as at the start.
    return safe.substring(0, safe.offsetByCodePoints(0, LONGEST_KEY / 2))
        + "..."
        + safe.substring(safe.offsetByCodePoints(safe.length(), 3 - LONGEST_KEY / 2));
  }

  /** Spells out control characters, which would otherwise be commands to the terminal. */
  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> String.format("\\\\u%04x", (int) match.group().charAt(0)));
  }

  /** Breaks sentences into lines that leave room for an indent. */
  public static List<String> wrap(String text) {
    return LINE.matcher(text).results().map(line -> line.group().strip()).toList();
  }

  /** Such as "80 kB" or "1.5 GB". */
  public static String bytes(long bytes) {
    int power = bytes < 1_000_000 ? 1 : bytes < 1_000_000_000 ? 2 : 3;
    double scaled = bytes / Math.pow(1_000, power);
    return number(scaled, scaled < 10 ? 1 : 0) + " " + "kMG".charAt(power - 1) + "B";
  }

  /** Such as "a, b, c and 7 more". */
  public static String some(List<String> items) {
    return items.size() <= MOST_NAMED + 1
        ? list(items)
        : String.join(", ", items.subList(0, MOST_NAMED))
            + " and "
            + number((double) (items.size() - MOST_NAMED))
            + " more";
  }

  /** With a capital, and with a full stop unless it asks something. */
  public static String sentence(String text) {
    return Character.toUpperCase(text.charAt(0))
        + text.substring(1)
        + (text.endsWith("?") || text.endsWith(".") ? "" : ".");
  }

  /** Such as "a, b and c". */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  public static int decimalsFor(double value, int significantDigits) {
    if (!Double.isFinite(value) || value == Math.rint(value)) {
      return 0;
    }
    int wanted = significantDigits - 1 - (int) Math.floor(Math.log10(Math.abs(value)));
    return Math.max(
        0,
        BigDecimal.valueOf(value)
            .setScale(Math.max(wanted, 0), RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .scale());
  }
}
