package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.mapping.Flattened;
import dev.shardlab.mapping.LostValues;
import dev.shardlab.mapping.Numbers;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads single values of one field from the parser's own buffers. */
final class ValueReader {
  private final Field field;
  private final FieldType type;
  private final @Nullable FlattenedValues flattened;
  private final boolean coerce;
  private final boolean negativeEpochs;
  private final Map<LostValues, Field> losses = new EnumMap<>(LostValues.class);

  ValueReader(Field field, Engine engine) {
    this.negativeEpochs = engine.has(MappingTraits.NEGATIVE_EPOCHS);
    this.field = field;
    this.type = field.type();
    this.flattened = Flattened.is(field) ? FlattenedValues.of(field) : null;
    this.coerce = field.coerces();
  }

  /** Whether the value stands for null: an empty string, where a number may be coerced. */
  boolean isNull(JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    return token == JsonToken.VALUE_NULL
        || (token == JsonToken.VALUE_STRING
            && coerce
            && (type instanceof Numeric || type instanceof FieldType.ScaledFloat)
            && json.getTextLength() == 0);
  }

  /** Adds the parser's current value, unless it is longer than {@code ignore_above}. */
  boolean read(JsonParser json, Row row) throws IOException {
    if (type instanceof FieldType.Opaque) {
      return true;
    } else if (flattened != null) {
      flattened.read(JsonValues.tree(json), row);
    } else if (type instanceof FieldType.Geo) {
      row.add(field, point(JsonValues.tree(json)));
    } else if (type instanceof FieldType.Range range) {
      row.add(field, RangeValues.read(range.bound(), JsonValues.tree(json), coerce));
    } else if (json.currentToken().isStructStart()) {
      throw EngineException.illegalArgument("expected a single value, but found an object");
    } else if (type instanceof FieldType.Keyword keyword) {
      if (json.getTextLength() > keyword.ignoreAbove()) {
        return false;
      }
      keyword(json, row);
    } else if (type instanceof Numeric number) {
      row.add(field, number(number, json));
      if (number.isWhole() && json.currentToken() != JsonToken.VALUE_NUMBER_INT) {
        recordFraction(Numbers.parseDouble(json.getText()) % 1, row);
      }
    } else if (type instanceof FieldType.Date date) {
      row.add(field, date(date, json));
    } else if (type instanceof FieldType.Text) {
      addText(json, row);
    } else {
      readUncommon(json, row);
    }
    return true;
  }

  void recordLoss(LostValues kind, double amount, Row row) {
    row.add(
        losses.computeIfAbsent(kind, unused -> kind.fieldFor(field)),
        Encoding.encodeDouble(amount));
  }

  private void recordFraction(double fraction, Row row) {
    if (Math.abs(fraction) > 0) {
      recordLoss(LostValues.FRACTION, fraction, row);
    }
  }

  private long number(Numeric type, JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    if (token.isNumeric() && !type.isWhole()) {
      double value = type == Numeric.DOUBLE ? json.getDoubleValue() : json.getFloatValue();
      return Numbers.encodeFloating(type, value);
    }
    if (token == JsonToken.VALUE_NUMBER_INT
        && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return Numbers.encodeWhole(type, json.getLongValue());
    }
    if (token == JsonToken.VALUE_NUMBER_FLOAT && type == Numeric.LONG) {
      return Numbers.encode(type, Double.toString(json.getDoubleValue()), coerce);
    }
    return Numbers.encode(type, numberText(json), coerce);
  }

  private String numberText(JsonParser json) throws IOException {
    if (!coerce && json.currentToken() == JsonToken.VALUE_STRING) {
      throw EngineException.illegalArgument(
          "a number was passed as a string, and [coerce] is false");
    }
    return json.getText();
  }

  private long date(FieldType.Date type, JsonParser json) throws IOException {
    if (!negativeEpochs
        && json.currentToken().isNumeric()
        && json.getTextCharacters()[json.getTextOffset()] == '-') {
      throw EngineException.illegalArgument(
          "failed to parse date field [" + json.getText() + "]: it is negative");
    }
    return type.nanos()
        ? type.format().parseNanos(json.getText())
        : type.format()
            .parseMillis(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
  }

  private void keyword(JsonParser json, Row row) throws IOException {
    int length;
    if (field.hasNormalizer()) {
      BytesRef term = field.normalize(json.getText());
      row.add(field, term);
      length = term.length;
    } else {
      length = addText(json, row);
    }
    if (length > IndexWriter.MAX_TERM_LENGTH
        && field.typeName().equals("keyword")
        && (field.isIndexed() || field.hasDocValues())) {
      throw new ImmenseTerm(field, length);
    }
  }

  private int addText(JsonParser json, Row row) throws IOException {
    return row.add(field, json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
  }

  private void readUncommon(JsonParser json, Row row) throws IOException {
    String text = json.getText();
    if (type instanceof FieldType.Bool) {
      row.add(field, text.isEmpty() ? 0 : new ValueFormat.Bool().parseLong(text, false, () -> 0));
    } else if (type instanceof FieldType.ScaledFloat scaled) {
      row.add(field, Numbers.encodeScaled(scaled, Numbers.parseDouble(numberText(json))));
    } else if (type instanceof FieldType.Ip) {
      row.add(field, IpAddresses.parse(text));
    } else if (type instanceof FieldType.Binary) {
      if (field.hasDocValues() || field.isStored()) {
        row.add(field, new ValueFormat.Binary().parseBytes(text));
      }
    } else if (type instanceof FieldType.Constant constant) {
      if (!text.equals(constant.value())) {
        throw EngineException.illegalArgument(
            "[constant_keyword] field [%s] only accepts the value [%s], but got [%s]"
                .formatted(field.path(), constant.value(), text));
      }
      addText(json, row);
    }
  }

  private long point(JsonNode value) {
    GeoPoint point = GeoPoint.parse(value, field.ignoresZValue());
    boolean mendable = field.ignoresMalformed() && Double.isFinite(point.lat() + point.lon());
    return (mendable ? point.normalized() : point).validated().encode();
  }

  /** Lucene's own refusal, which the engines report apart from errors of parsing. */
  static final class ImmenseTerm extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    ImmenseTerm(Field field, int length) {
      super(
          "Document contains at least one immense term in field=\"%s\": its UTF-8 encoding has %d bytes, and the most is %d"
              .formatted(field.path(), length, IndexWriter.MAX_TERM_LENGTH));
    }
  }
}
