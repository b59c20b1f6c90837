package dev.shardlab.report;

import dev.shardlab.accuracy.Outline;
import dev.shardlab.accuracy.Value;
import dev.shardlab.accuracy.trial.Rate;
import dev.shardlab.accuracy.trial.Setup;
import dev.shardlab.engine.Engine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers, keys and counts as a person wants to read them. */
public final class Words {
  static final int LINE_WIDTH = 100;

  private static final int LONGEST_KEY = 60;
  private static final int SIGNIFICANT_DIGITS = 5;
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private static final Pattern LINE =
      Pattern.compile("\\S.{0," + (LINE_WIDTH - 3) + "}(?= |$)|\\S+");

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

  /** A share of trials. Only all of them are 100%, and only none is 0%. */
  static String rate(Rate rate) {
    boolean nearAnEnd = rate.count() % rate.trials() != 0 && Math.abs(rate.share() - 0.5) > 0.499;
    RoundingMode inwards = rate.share() > 0.5 ? RoundingMode.DOWN : RoundingMode.UP;
    return tenths(rate.share(), nearAnEnd ? inwards : RoundingMode.HALF_UP) + "%";
  }

  /** Rounded outwards, so that it still holds what it claims to. */
  static String interval(Rate rate) {
    return tenths(rate.low(), RoundingMode.DOWN)
        + " to "
        + tenths(rate.high(), RoundingMode.UP)
        + "%";
  }

  static String relativeError(double error) {
    return error == 0 ? "0" : Double.isFinite(error) ? percent(error) : "infinite";
  }

  /** Such as "with random ids". */
  static String layout(Setup setup) {
    String field = key(setup.layout().field());
    String layout =
        switch (setup.layout().kind()) {
          case RANDOM -> "with random ids";
          case IDS -> "with the data's own ids";
          case ROUTING -> "with routing by " + field;
          case DAILY -> "with an index for each day of " + field;
          case MONTHLY -> "with an index for each month of " + field;
        };
    return setup.segments() == 1
        ? layout
        : layout
            + ", "
            + setup.segments()
            + " segments a shard and "
            + count(setup.cores(), "core")
            + " a node";
  }

  /** Such as "top>best: terms of product". */
  static String title(List<String> path, Outline outline) {
    return printable(
        String.join(">", path)
            + ": "
            + outline.kind()
            + (outline.subject().isEmpty() ? "" : " of " + outline.subject()));
  }

  /** Breaks sentences into lines that leave room for an indent. */
  static List<String> wrap(String text) {
    return LINE.matcher(text).results().map(line -> line.group().strip()).toList();
  }

  /** Such as "a, b and c". */
  static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  private static String tenths(double share, RoundingMode mode) {
    return BigDecimal.valueOf(share)
        .movePointRight(2)
        .setScale(1, mode)
        .stripTrailingZeros()
        .toPlainString();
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
