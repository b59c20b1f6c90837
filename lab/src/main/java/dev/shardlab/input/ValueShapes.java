package dev.shardlab.input;

import dev.shardlab.column.TermTable;
import java.util.ArrayList;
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

  enum Kind {
    GAP,
    NUMBER,
    OTHER
  }

  private final boolean numeralsAreAlike;
  private final char[] iso = new char[RawValue.LONGEST_ISO_DATE];
  private final BytesRef shape = new BytesRef(RawValue.LONGEST_ISO_DATE + 2);
  private final List<@Nullable Kind> kinds = new ArrayList<>();
  private TermTable numbers = new TermTable();
  private int last;

  /**
   * @param numeralsAreAlike false if it matters which numbers there are
   */
  ValueShapes(boolean numeralsAreAlike) {
    this.numeralsAreAlike = numeralsAreAlike;
  }

  /** Null if no value of its shape is remembered. */
  @Nullable Kind kindOf(BytesRef raw) {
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
    kinds.set(last, kind);
    return kind;
  }

  void forget() {
    numbers = new TermTable();
    kinds.clear();
  }

  private BytesRef shapeOf(BytesRef raw) {
    boolean isNumeral =
        numeralsAreAlike
            && (RawValue.plainDecimals(raw, '.') >= 0 || RawValue.plainDecimals(raw, ',') >= 0);
    if (!isNumeral && !RawValue.isIsoDate(raw, iso)) {
      return raw;
    }
    // A shape starts with a zero byte, which no raw value does. A zero at either end of a numeral
    // matters.
    shape.length = raw.length + 1;
    boolean isFirstDigit = true;
    for (int at = 0; at < raw.length; at++) {
      byte next = raw.bytes[raw.offset + at];
      boolean isDigit = next >= '0' && next <= '9';
      boolean keepsZero = next == '0' && (isFirstDigit || at == raw.length - 1);
      shape.bytes[at + 1] = isDigit && !keepsZero ? (byte) '1' : next;
      isFirstDigit &= !isDigit;
    }
    return shape;
  }
}
