package dev.shardlab.input;

import dev.shardlab.column.TermTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a field's values were found to be, so that few need examining. Every reading does
 * the same with 12.50 as with 97.30, and with one ISO date as with another of its form, so those
 * share a shape. Any other value is its own.
 */
final class ValueShapes {
  private static final int MOST = 1 << 16;

  /** Five bits for the length, three for the decimals, and five flags. */
  private static final int NUMERAL_SHAPES = 1 << 13;

  enum Kind {
    GAP,
    NUMBER,
    OTHER
  }

  private final boolean numeralsAreAlike;
  private final char[] iso = new char[RawValue.LONGEST_ISO_DATE];
  private final BytesRef shape = new BytesRef(RawValue.LONGEST_ISO_DATE + 2);
  private final List<@Nullable Kind> kinds = new ArrayList<>();
  private final @Nullable Kind[] ofNumerals = new Kind[NUMERAL_SHAPES];
  private TermTable numbers = new TermTable();

  /** The shape that was last asked about: its number, or the complement of a numeral's. */
  private int last;

  /**
   * @param numeralsAreAlike false if it matters which numbers there are
   */
  ValueShapes(boolean numeralsAreAlike) {
    this.numeralsAreAlike = numeralsAreAlike;
  }

  /** Null if no value of its shape is remembered. */
  @Nullable Kind kindOf(BytesRef raw) {
    int numeral = numeralsAreAlike ? numeralShape(raw) : -1;
    if (numeral >= 0) {
      last = ~numeral;
      return ofNumerals[numeral];
    }
    if (kinds.size() == MOST) {
      forget();
    }
    last = numbers.add(shapeOf(raw));
    if (last == kinds.size()) {
      kinds.add(null);
    }
    return kinds.get(last);
  }

  /** For the shape that was last asked about. */
  Kind remember(Kind kind) {
    if (last < 0) {
      ofNumerals[~last] = kind;
    } else {
      kinds.set(last, kind);
    }
    return kind;
  }

  void forget() {
    numbers = new TermTable();
    kinds.clear();
    Arrays.fill(ofNumerals, null);
  }

  /** -1 unless it is a plain numeral. A zero at either end of one matters. */
  private static int numeralShape(BytesRef raw) {
    int withPoint = RawValue.plainDecimals(raw, '.');
    int decimals = withPoint >= 0 ? withPoint : RawValue.plainDecimals(raw, ',');
    if (decimals < 0) {
      return -1;
    }
    int quote = RawValue.isString(raw) ? 1 : 0;
    int sign = raw.bytes[raw.offset + quote] == '-' ? 1 : 0;
    int firstZero = raw.bytes[raw.offset + quote + sign] == '0' ? 1 : 0;
    int lastZero = raw.bytes[raw.offset + raw.length - 1] == '0' ? 1 : 0;
    return raw.length << 8
        | decimals << 5
        | (withPoint >>> 31) << 4
        | quote << 3
        | sign << 2
        | firstZero << 1
        | lastZero;
  }

  private BytesRef shapeOf(BytesRef raw) {
    if (!RawValue.isIsoDate(raw, iso)) {
      return raw;
    }
    // A shape starts with a zero byte, which no raw value does.
    shape.length = raw.length + 1;
    for (int at = 0; at < raw.length; at++) {
      byte next = raw.bytes[raw.offset + at];
      shape.bytes[at + 1] = next >= '0' && next <= '9' ? (byte) '1' : next;
    }
    return shape;
  }
}
