package dev.shardlab.print;

import dev.shardlab.engine.Engine;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import dev.shardlab.time.Zones;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Rate;
import dev.shardlab.truth.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lab's findings in a word or a number each. */
public final class Labels {
  /** Stands where no trial had anything to compare. */
  public static final String NOT_COMPARED = "-";

  private static final Pattern ISO_TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)T(\\d\\d:\\d\\d)(?::00\\.000|(:\\d\\d)\\.000|(:\\d\\d\\.\\d+))(?:Z|([-+]\\d\\d:\\d\\d))");

  private Labels() {}

  /** A bucket's key as the engine prints it, unless that is a count of milliseconds. */
  public static String key(Outline list, String key) {
    if (!list.kind().endsWith("date_histogram")
        || !key.matches("\\d{9,14}")
        || !list.options().path("format").asText("epoch_").startsWith("epoch_")) {
      return key;
    }
    boolean inSeconds =
        list.options().path("format").asText().equals("epoch_second")
            || (!list.options().has("format") && key.length() <= 10);
    ZoneId zone = Zones.parse(list.options().path("time_zone").asText("UTC"));
    return time(Instant.ofEpochMilli(Long.parseLong(key) * (inSeconds ? 1_000 : 1)), zone);
  }

  /** The same with any time in its short form. */
  public static String readableKey(Outline list, String key) {
    Matcher time = ISO_TIME.matcher(key);
    return time.matches() ? time.replaceFirst("$1 $2$3$4 $5").strip() : key(list, key);
  }

  /** Such as "2026-03-01 08:00", with seconds only if it has any. */
  public static String time(Instant time, ZoneId zone) {
    return LocalDateTime.ofInstant(time, zone).toString().replace('T', ' ');
  }

  /** Such as "p99" or "max". */
  public static String valueName(Outline metric, Value value) {
    return metric.kind().startsWith("percentiles")
        ? "p" + value.name().replaceFirst("\\.0$", "")
        : value.name();
  }

  /** Enough decimals for both numbers, and to show that they differ if they do. */
  public static int decimalsFor(Value value) {
    int own =
        Math.max(
            Words.decimalsFor(value.reported(), Words.SIGNIFICANT_DIGITS),
            Words.decimalsFor(value.truth(), Words.SIGNIFICANT_DIGITS));
    return Math.max(own, Words.decimalsFor(value.error(), 2));
  }

  public static String error(Value value) {
    return value.isRight()
        ? "0"
        : (value.error() > 0 ? "+" : "") + Words.number(value.error(), decimalsFor(value));
  }

  /** Such as "Elasticsearch 7.17". */
  public static String engine(Engine engine) {
    return engine.product()
        + " "
        + engine.version().substring(0, engine.version().lastIndexOf('.'));
  }

  /** An error bound. The engines say -1 where they have none. */
  public static String bound(@Nullable Long bound) {
    return bound == null ? "" : bound < 0 ? "unknown" : Words.number(bound.doubleValue());
  }

  /** A share of trials. Only all of them are 100%, and only none is 0%. */
  public static String rate(Rate rate) {
    if (rate.trials() == 0) {
      return NOT_COMPARED;
    }
    boolean nearAnEnd = rate.count() % rate.trials() != 0 && Math.abs(rate.share() - 0.5) > 0.499;
    RoundingMode inwards = rate.share() > 0.5 ? RoundingMode.DOWN : RoundingMode.UP;
    return tenths(rate.share(), nearAnEnd ? inwards : RoundingMode.HALF_UP) + "%";
  }

  /** Rounded outwards, so that it still holds what it claims to. */
  public static String interval(Rate rate) {
    if (rate.trials() == 0) {
      return "";
    }
    return tenths(rate.low(), RoundingMode.DOWN)
        + " to "
        + tenths(rate.high(), RoundingMode.UP)
        + "%";
  }

  public static String relativeError(double error) {
    if (Double.isNaN(error)) {
      return NOT_COMPARED;
    }
    return error == 0 ? "0" : Double.isFinite(error) ? Words.percent(error) : "infinite";
  }

  /** Such as "20 shards" or "6 shards in 2 indices". */
  public static String shards(ImaginedCluster setup) {
    return Words.count(setup.shards().stream().mapToInt(Integer::intValue).sum(), "shard")
        + (setup.shards().size() > 1
            ? " in " + Words.number(setup.shards().size()) + " indices"
            : "");
  }

  /** Such as "with random ids". */
  public static String layout(ImaginedCluster setup) {
    String field = Words.key(setup.layout().field());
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
            + Words.count(setup.cores(), "core")
            + " a node";
  }

  /** Such as "top>best: terms of product". */
  public static String title(List<String> path, Outline outline) {
    return Words.printable(
        String.join(">", path)
            + ": "
            + outline.kind()
            + (outline.subject().isEmpty() ? "" : " of " + outline.subject()));
  }

  private static String tenths(double share, RoundingMode mode) {
    return BigDecimal.valueOf(share)
        .movePointRight(2)
        .setScale(1, mode)
        .stripTrailingZeros()
        .toPlainString();
  }
}
