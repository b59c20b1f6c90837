package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import dev.shardlab.time.IsoDates;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.lucene.util.BytesRef;

/**
 * A value as a file has it, in bytes: a quote and then a string's UTF-8, or the JSON of anything
 * else.
 */
final class RawValue {
  static final byte STRING = '"';

  /** A double holds every number of this many digits. */
  private static final int MOST_PLAIN_DIGITS = 15;

  /** With more, a number may be respelled with an exponent. */
  private static final int MOST_PLAIN_DECIMALS = 6;

  private static final int ISO_DAY_LENGTH = "2026-01-31".length();
  static final int LONGEST_ISO_DATE = "2026-01-31T10:15:30.123456789+01:00".length();

  private RawValue() {}

  static BytesRef of(JsonNode value) {
    if (value.isTextual()) {
      return new BytesRef('"' + value.asText());
    }
    if (value.isContainerNode()) {
      return new BytesRef(Json.bytes(value));
    }
    boolean looksWhole = value.isBigDecimal() && value.decimalValue().scale() == 0;
    return new BytesRef(looksWhole ? value.asText() + "E0" : value.asText());
  }

  /** The node that the file's reader gives for it. */
  static JsonNode node(BytesRef raw) {
    String text = text(raw).utf8ToString();
    return switch (raw.bytes[raw.offset]) {
      case STRING -> TextNode.valueOf(text);
      case 'n' -> NullNode.getInstance();
      case 't', 'f' -> BooleanNode.valueOf(text.equals("true"));
      case '{' -> Json.parse(text);
      default ->
          text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0
              ? SpelledNumbers.whole(new BigInteger(text))
              : DecimalNode.valueOf(new BigDecimal(text));
    };
  }

  static boolean isString(BytesRef raw) {
    return raw.bytes[raw.offset] == STRING;
  }

  static boolean isNull(BytesRef raw) {
    return raw.bytes[raw.offset] == 'n';
  }

  /** Without the quote of a string. */
  static BytesRef text(BytesRef raw) {
    return isString(raw) ? new BytesRef(raw.bytes, raw.offset + 1, raw.length - 1) : raw;
  }

  /**
   * The number of decimals of a short numeral such as {@code -12.50}, which is written as JSON
   * would write it, but for its mark. -1 for anything else.
   */
  static int plainDecimals(BytesRef raw, char mark) {
    byte[] bytes = raw.bytes;
    int end = raw.offset + raw.length;
    int first = raw.offset + (isString(raw) ? 1 : 0);
    boolean isNegative = first < end && bytes[first] == '-';
    first += isNegative ? 1 : 0;
    int point = end;
    int digits = 0;
    for (int at = first; at < end; at++) {
      if (bytes[at] >= '0' && bytes[at] <= '9') {
        digits |= bytes[at] - '0';
      } else if (bytes[at] == mark && point == end && at < end - 1) {
        point = at;
      } else {
        return -1;
      }
    }
    int decimals = Math.max(0, end - point - 1);
    boolean isPlain =
        point > first
            && (bytes[first] != '0' || point == first + 1)
            && point - first + decimals <= MOST_PLAIN_DIGITS
            && decimals <= MOST_PLAIN_DECIMALS
            && (digits != 0 || !isNegative);
    return isPlain ? decimals : -1;
  }

  /**
   * Whether it is a date in the usual form of ISO 8601, perhaps with slashes, or a space for the T.
   *
   * @param iso gets the text in ISO 8601
   */
  static boolean isIsoDate(BytesRef raw, char[] iso) {
    int length = raw.length - 1;
    if (!isString(raw) || length < ISO_DAY_LENGTH || length > LONGEST_ISO_DATE) {
      return false;
    }
    for (int at = 0; at < length; at++) {
      iso[at] = (char) raw.bytes[raw.offset + 1 + at];
    }
    if (iso[4] == '/' && iso[7] == '/') {
      iso[4] = '-';
      iso[7] = '-';
    }
    if (iso[ISO_DAY_LENGTH] == ' ') {
      iso[ISO_DAY_LENGTH] = 'T';
    }
    return IsoDates.parseMillis(iso, 0, length) != IsoDates.UNPARSED;
  }
}
