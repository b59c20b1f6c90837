package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.field.FieldValue;
import java.time.ZoneId;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Gives the engine one field's raw values as its reading spells them. Most are spelled so already.
 */
final class Respelling {
  private final @Nullable ValueReading reading;
  private final @Nullable ZoneId zone;
  private final boolean takesAnyIsoDate;
  private final FieldValue value = new FieldValue();
  private final char[] iso = new char[RawValue.LONGEST_ISO_DATE];
  private final BytesRefBuilder text = new BytesRefBuilder();

  /**
   * @param isParsedOnly false if a multi-field may keep the text
   */
  Respelling(@Nullable ValueReading reading, @Nullable ZoneId zone, boolean isParsedOnly) {
    this.reading = reading;
    this.zone = zone;
    this.takesAnyIsoDate =
        reading != null && reading.isSpelledDate() && zone == null && isParsedOnly;
  }

  /** It is overwritten by the next. */
  FieldValue of(BytesRef raw) {
    if (reading == null && RawValue.isString(raw)) {
      return value.set(JsonToken.VALUE_STRING, RawValue.text(raw));
    }
    int decimals =
        reading == null || reading == ValueReading.DECIMAL_POINT
            ? RawValue.plainDecimals(raw, '.')
            : -1;
    if (decimals >= 0) {
      return value.set(numberToken(decimals), RawValue.text(raw));
    }
    decimals =
        reading == ValueReading.DECIMAL_COMMA && RawValue.isString(raw)
            ? RawValue.plainDecimals(raw, ',')
            : -1;
    if (decimals >= 0) {
      text.copyBytes(RawValue.text(raw));
      if (decimals > 0) {
        text.setByteAt(text.length() - decimals - 1, (byte) '.');
      }
      return value.set(numberToken(decimals), text.get());
    }
    if (takesAnyIsoDate && RawValue.isIsoDate(raw, iso)) {
      text.copyChars(iso, 0, raw.length - 1);
      return value.set(JsonToken.VALUE_STRING, text.get());
    }
    JsonNode node = RawValue.node(raw);
    if (node.isContainerNode()) {
      return value.set(node);
    }
    JsonNode read = reading == null ? node : reading.respell(node, zone);
    // As in a document's JSON, a decimal that has no digits after its point is a whole number.
    boolean isWhole = read.isBigDecimal() && read.decimalValue().scale() == 0;
    text.copyChars(read.asText());
    return value.set(isWhole ? JsonToken.VALUE_NUMBER_INT : read.asToken(), text.get());
  }

  private static JsonToken numberToken(int decimals) {
    return decimals == 0 ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
  }
}
