package dev.shardlab.audit;

import java.math.BigDecimal;

/** A comparison with a number, such as {@code > 500}. */
public record Threshold(String operator, double limit) {
  static final String PATTERN = "\\s*([<>]=?)\\s*([-+]?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d{1,2})?)\\s*";

  boolean isCrossedBy(double value) {
    return (operator.endsWith("=") && value == limit)
        || (operator.startsWith(">") ? value > limit : value < limit);
  }

  @Override
  public String toString() {
    return operator + " " + BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString();
  }
}
