package dev.shardlab.input;

import java.util.Map;

/** The user's answers to what a file leaves open. */
public record Hints(Decimal decimal, DateOrder dates, Map<String, String> types) {
  public static final Hints NONE = new Hints(Decimal.AUTO, DateOrder.AUTO, Map.of());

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
