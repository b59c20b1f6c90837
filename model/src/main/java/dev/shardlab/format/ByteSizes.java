package dev.shardlab.format;

import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes such as {@code 1.5kb}. */
public final class ByteSizes {
  /** Each is 1,024 of the one before. */
  public static final List<String> UNITS = List.of("b", "kb", "mb", "gb", "tb", "pb");

  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,18})?) ?(b|[kmgtp]b?)");

  private ByteSizes() {}

  public static long parse(String text, String setting) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw EngineException.badRequest(
          "parse_exception",
          "failed to parse setting [" + setting + "] with value [" + text + "] as a size in bytes");
    }
    return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power(size.group(2)));
  }

  /** Of 1,024, for a unit with or without its {@code b}; negative for an unknown one. */
  public static int power(String unit) {
    return UNITS.indexOf(unit.endsWith("b") ? unit : unit + "b");
  }

  public static String print(long bytes) {
    int power =
        Math.min(UNITS.size() - 1, (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    return inTenths(bytes, 1L << (10 * power)) + UNITS.get(power);
  }

  /** The quotient as the engines print it: cut to one decimal, and without a decimal of 0. */
  public static String inTenths(long amount, long unit) {
    long tenths = amount % unit * 10 / unit;
    return amount / unit + (tenths == 0 ? "" : "." + tenths);
  }
}
