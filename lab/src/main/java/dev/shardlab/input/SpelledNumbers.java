package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as spreadsheets print them: 1,234.50, 1.234,50, 1 234, (12) and 12-. */
final class SpelledNumbers {
  private static final int LONGEST = 64;
  private static final Pattern POINT = pattern('.', ',');
  private static final Pattern COMMA = pattern(',', '.');

  private SpelledNumbers() {}

  /** A leading zero marks a code, such as a postcode, so 007 is not a number. */
  private static Pattern pattern(char decimal, char grouping) {
    return Pattern.compile(
        "(?<sign>[-+−(])?(?<whole>0|[1-9]\\d*|[1-9]\\d{0,2}(?:["
            + grouping
            + "'’ \\u00A0\\u202F]\\d{3})+)?"
            + "(?:["
            + decimal
            + "](?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d{1,2})?(?<close>[-)])?");
  }

  static @Nullable JsonNode parse(String text, boolean decimalComma) {
    Matcher number = (decimalComma ? COMMA : POINT).matcher(text);
    if (text.length() > LONGEST || !number.matches()) {
      return null;
    }
    String whole = Objects.requireNonNullElse(number.group("whole"), "");
    String fraction = number.group("fraction");
    String exponent = number.group("exponent");
    String signs =
        Objects.requireNonNullElse(number.group("sign"), "")
            + Objects.requireNonNullElse(number.group("close"), "");
    if ((whole.isEmpty() && fraction == null)
        || !(signs.equals("()")
            || (signs.length() <= 1 && !"(".equals(signs) && !")".equals(signs)))) {
      return null;
    }
    StringBuilder plain = new StringBuilder(signs.isEmpty() || signs.equals("+") ? "0" : "-0");
    for (int index = 0; index < whole.length(); index++) {
      if (Character.isDigit(whole.charAt(index))) {
        plain.append(whole.charAt(index));
      }
    }
    if (fraction != null) {
      plain.append('.').append(fraction);
    }
    BigDecimal value = new BigDecimal(plain.append(exponent == null ? "" : exponent).toString());
    if (fraction != null || exponent != null) {
      return DecimalNode.valueOf(value);
    }
    return whole(value.toBigInteger());
  }

  static JsonNode whole(BigInteger integer) {
    return integer.bitLength() < Long.SIZE
        ? LongNode.valueOf(integer.longValue())
        : BigIntegerNode.valueOf(integer);
  }
}
