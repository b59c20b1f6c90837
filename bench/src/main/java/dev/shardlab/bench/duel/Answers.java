package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** The duel's comparison, for two successful answers that were obtained elsewhere. */
public final class Answers {
  private static final int OK = 200;

  private Answers() {}

  /** Each place where they differ, in words. Decimals may be apart by a share of their size. */
  public static List<String> differences(JsonNode expected, JsonNode actual, double tolerance) {
    return ResponseDiff.between(new DuelResponse(OK, expected), new DuelResponse(OK, actual))
        .stream()
        .filter(difference -> !isWithin(tolerance, difference.expected(), difference.actual()))
        .map(Difference::toString)
        .toList();
  }

  /** Whether two numbers are apart by no more than this share of their size. */
  public static boolean isClose(double expected, double actual, double tolerance) {
    return ResponseDiff.isClose(expected, actual, tolerance);
  }

  private static boolean isWithin(double tolerance, JsonNode expected, JsonNode actual) {
    return expected.isFloatingPointNumber()
        && actual.isFloatingPointNumber()
        && isClose(expected.asDouble(), actual.asDouble(), tolerance);
  }
}
