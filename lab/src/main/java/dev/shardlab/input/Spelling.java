package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches a column of numerals for digits that a number would drop: the last zero of the version
 * 1.10, the plus of a phone number, or the E of the code 12E3.
 */
final class Spelling {
  /** The numbers that filters ask for, each with the way in which the request writes it. */
  private final Map<BigDecimal, String> asked = new HashMap<>();

  private final Set<String> askedAndFound = new HashSet<>();
  private final Set<String> askedAndFoundAsWritten = new HashSet<>();
  private @Nullable ValueOnLine changed;
  private int leastDecimals = Integer.MAX_VALUE;
  private int mostDecimals;
  private boolean groupsThousands;

  Spelling(Stream<String> filterValues) {
    filterValues.forEach(
        text -> {
          JsonNode number = SpelledNumbers.parse(text, false);
          if (number != null) {
            asked.put(number.decimalValue().stripTrailingZeros(), text);
          }
        });
  }

  boolean asksForNumbers() {
    return !asked.isEmpty();
  }

  void add(String text, JsonNode number, long line) {
    int decimals = number.isIntegralNumber() ? 0 : number.decimalValue().scale();
    leastDecimals = Math.min(leastDecimals, decimals);
    mostDecimals = Math.max(mostDecimals, decimals);
    groupsThousands |= text.indexOf(',') > 0;
    if (changed == null
        && ((decimals > 1 && text.endsWith("0"))
            || text.startsWith("+")
            || text.indexOf('e') > 0
            || text.indexOf('E') > 0)) {
      changed = new ValueOnLine(text, line);
    }
    String wanted = asked.isEmpty() ? null : asked.get(number.decimalValue().stripTrailingZeros());
    if (wanted != null) {
      askedAndFound.add(wanted);
      if (wanted.equals(text)) {
        askedAndFoundAsWritten.add(wanted);
      }
    }
  }

  /** The first value that a number would not show as it is written. 1,200.50 is surely a number. */
  @Nullable ValueOnLine changed() {
    return groupsThousands ? null : changed;
  }

  /** True for 19.90 beside 5.00, which is how amounts are printed. False for 1.10 beside 1.2. */
  boolean hasFixedDecimals() {
    return leastDecimals == mostDecimals;
  }

  /** Whether a filter asks for 19.9 where the file has only 19.90, and so means a number. */
  boolean isAskedForAsNumber() {
    return !askedAndFoundAsWritten.containsAll(askedAndFound);
  }
}
