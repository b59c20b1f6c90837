package dev.shardlab.report;

import dev.shardlab.accuracy.Value;
import dev.shardlab.engine.Engine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers, keys and counts as a person wants to read them. */
public final class Words {
  private static final int LONGEST_KEY = 60;
  private static final int SIGNIFICANT_DIGITS = 5;
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private Words() {}

  /** Such as "1 shard" or "13,059 documents". */
  static String count(long count, String noun) {
    return number((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String number(double value) {
    return number(value, decimalsFor(value, SIGNIFICANT_DIGITS));
  }

  static String number(double value, int decimals) {
    if (!Double.isFinite(value)) {
      return "-";
    }
    boolean extreme = Math.abs(value) >= 1e18 || decimals > 12;
    return extreme
        ? String.format(Locale.ROOT, "%.6g", value)
        : String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  /** Enough decimals for both numbers, and to show that they differ if they do. */
  static int decimalsFor(Value value) {
    int own =
        Math.max(
            decimalsFor(value.reported(), SIGNIFICANT_DIGITS),
            decimalsFor(value.truth(), SIGNIFICANT_DIGITS));
    return Math.max(own, decimalsFor(value.error(), 2));
  }

  static String error(Value value) {
    return value.isRight()
        ? "0"
        : (value.error() > 0 ? "+" : "") + number(value.error(), decimalsFor(value));
  }

  /** A share without its sign, such as "32%" or "0.042%". */
  static String percent(double share) {
    double percent = Math.abs(100 * share);
    return percent > 0 && percent < 0.001
        ? "<0.001%"
        : number(percent, decimalsFor(percent, 2)) + "%";
  }

  /** A user's key, safe to print and short enough for a table. */
  static String key(String key) {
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

  /** Such as "Elasticsearch 7.17". */
  static String engine(Engine engine) {
    return engine.product()
        + " "
        + engine.version().substring(0, engine.version().lastIndexOf('.'));
  }

  /** An error bound. The engines say -1 where they have none. */
  static String bound(@Nullable Long bound) {
    return bound == null ? "" : bound < 0 ? "none" : number(bound.doubleValue());
  }

  /** Such as "a, b and c". */
  static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  private static int decimalsFor(double value, int significantDigits) {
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
