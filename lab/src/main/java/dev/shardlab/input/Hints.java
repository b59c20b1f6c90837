package dev.shardlab.input;

import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's answers to what a file leaves open.
 *
 * @param zone of the times that name none; null if the user gave none, which means UTC
 * @param split by column, whether a comma and a space in a cell divide several values
 */
public record Hints(
    Decimal decimal,
    DateOrder dates,
    @Nullable ZoneId zone,
    Map<String, String> types,
    Map<String, Boolean> split) {
  public static final Hints NONE =
      new Hints(Decimal.AUTO, DateOrder.AUTO, null, Map.of(), Map.of());

  /** The mark before a number's fraction. */
  public enum Decimal {
    AUTO,
    POINT,
    COMMA
  }

  /** The meaning of 01/02/2024. */
  public enum DateOrder {
    AUTO,
    DMY,
    MDY
  }
}
