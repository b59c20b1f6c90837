package dev.shardlab.script.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A word, literal or symbol of the source. Only a literal has a value. */
record Token(Kind kind, int offset, String text, @Nullable Object value) {
  enum Kind {
    WORD,
    NUMBER,
    LITERAL,
    SYMBOL,
    END
  }

  boolean is(String expected) {
    return text.equals(expected);
  }

  /**
   * A number's value. The sign is part of it, since {@code Integer.MIN_VALUE} would overflow
   * without it.
   */
  Number number(String sign) {
    String digits = text.toLowerCase(Locale.ROOT);
    char suffix = digits.charAt(digits.length() - 1);
    try {
      if (digits.startsWith("0x") || digits.matches("\\d+l?")) {
        return suffix == 'l'
            ? (Number) Long.decode(sign + digits.replace("l", ""))
            : (Number) Integer.decode(sign + digits);
      }
      return suffix == 'f'
          ? (Number) Float.valueOf(sign + digits)
          : (Number) Double.valueOf(sign + digits);
    } catch (NumberFormatException e) {
      throw ScriptError.at(
          offset, "Invalid number [" + sign + text + "]. A long constant ends in L.");
    }
  }
}
