package dev.shardlab.print;

import dev.shardlab.engine.Engine;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Rate;
import dev.shardlab.truth.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lab's findings in a word or a number each. */
public final class Labels {
  /** Stands where no trial had anything to compare. */
  public static final String NOT_COMPARED = "-";

  private Labels() {}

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
    return bound == null ? "" : bound < 0 ? "none" : Words.number(bound.doubleValue());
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
