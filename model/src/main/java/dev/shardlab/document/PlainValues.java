package dev.shardlab.document;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.mapping.Flattened;
import dev.shardlab.mapping.Numbers;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Adds a field's value straight from the bytes of the source, if it is of the field's own kind and
 * needs no coercion. For any other it adds nothing, and leaves the value to {@link FieldWriter}.
 */
final class PlainValues {
  /** A double holds every whole number of this many digits. */
  private static final int MAX_WHOLE_DIGITS = 15;

  private static final int MAX_NUMBER_LENGTH = 40;
  private static final BytesRef TRUE = new BytesRef("true");
  private static final BytesRef FALSE = new BytesRef("false");
  private static final BytesRef NULL = new BytesRef("null");

  private final FieldTarget target;
  private final Field field;
  private final FieldType type;
  private final boolean isSpecial;
  private final PlainValues[] multiFields;
  private char[] chars = new char[0];

  PlainValues(FieldTarget target) {
    this.target = target;
    this.field = target.field();
    this.type = field.type();
    this.isSpecial =
        !field.copyTo().isEmpty()
            || field.hasNormalizer()
            || Flattened.is(field)
            || target.takesArrays();
    this.multiFields =
        target.multiFields().stream().map(PlainValues::new).toArray(PlainValues[]::new);
  }

  /** Whether the value was taken, by the field and by all its multi-fields. */
  boolean add(BytesRef token, boolean quoted, Row row) {
    int mark = row.size();
    boolean taken = !isSpecial && (quoted ? addString(token, row) : addWord(token, row));
    if (!target.loaded()) {
      row.truncate(mark);
    }
    for (int i = 0; taken && i < multiFields.length; i++) {
      // Jackson's float depends on whether the number was read as a double before.
      taken = quoted && multiFields[i].add(token, true, row);
    }
    if (!taken) {
      row.truncate(mark);
    }
    return taken;
  }

  private boolean addString(BytesRef text, Row row) {
    if (text.length > IndexWriter.MAX_TERM_LENGTH) {
      return false;
    }
    if (type instanceof FieldType.Text
        || (type instanceof FieldType.Keyword keyword && text.length <= keyword.ignoreAbove())) {
      row.add(field, text);
    } else if (type instanceof FieldType.Ip) {
      row.add(field, IpAddresses.parse(text.utf8ToString()));
    } else {
      return addDate(text, row);
    }
    return true;
  }

  private boolean addWord(BytesRef word, Row row) {
    boolean negative = word.bytes[word.offset] == '-';
    int first = word.offset + (negative ? 1 : 0);
    int end = word.offset + word.length;
    int point = endOfDigits(word, first);
    if (point == first) {
      return addLiteral(word, row);
    }
    boolean whole = point == end;
    boolean plain =
        whole
            ? point - first <= MAX_WHOLE_DIGITS
            : (word.bytes[point] == '.' && point + 1 < end && endOfDigits(word, point + 1) == end);
    // JSON has no leading zeros, and a whole number has no negative zero.
    boolean oddZero = word.bytes[first] == '0' && (point > first + 1 || (whole && negative));
    if (!plain || oddZero || word.length > MAX_NUMBER_LENGTH) {
      return false;
    }
    if (!(type instanceof Numeric number)) {
      return whole && !negative && addDate(word, row);
    }
    if (!number.isWhole()) {
      row.add(field, Numbers.encodeFloating(number, floating(number, word)));
    } else if (whole) {
      long magnitude = 0;
      for (int at = first; at < end; at++) {
        magnitude = magnitude * 10 + (word.bytes[at] - '0');
      }
      row.add(field, Numbers.encodeWhole(number, negative ? -magnitude : magnitude));
    }
    return whole || !number.isWhole();
  }

  private boolean addLiteral(BytesRef word, Row row) {
    if (type instanceof FieldType.Bool && (word.bytesEquals(TRUE) || word.bytesEquals(FALSE))) {
      row.add(field, word.bytesEquals(TRUE) ? 1 : 0);
      return true;
    }
    return word.bytesEquals(NULL) && target.nullValue() == null;
  }

  private boolean addDate(BytesRef text, Row row) {
    if (!(type instanceof FieldType.Date date) || date.nanos()) {
      return false;
    }
    int length = decode(text);
    row.add(field, date.format().parseMillis(chars, 0, length));
    return true;
  }

  private double floating(Numeric number, BytesRef word) {
    int length = decode(word);
    return number == Numeric.DOUBLE
        ? NumberInput.parseDouble(chars, 0, length, true)
        : NumberInput.parseFloat(chars, 0, length, true);
  }

  /** Into {@link #chars}; returns how many. */
  private int decode(BytesRef text) {
    chars = ArrayUtil.grow(chars, text.length);
    return UnicodeUtil.UTF8toUTF16(text, chars);
  }

  private static int endOfDigits(BytesRef word, int from) {
    int at = from;
    while (at < word.offset + word.length && word.bytes[at] >= '0' && word.bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
