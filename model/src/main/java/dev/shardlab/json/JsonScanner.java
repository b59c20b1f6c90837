package dev.shardlab.json;

import com.fasterxml.jackson.core.JsonToken;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A reusable scanner of simple JSON, for the millions of short texts of a bulk load, where setting
 * up a parser costs as much as parsing. It reports no errors: what it cannot take is for Jackson to
 * read or to refuse.
 */
public final class JsonScanner {
  private static final int MAX_NUMBER_LENGTH = 40;
  private static final BytesRef TRUE = new BytesRef("true");
  private static final BytesRef FALSE = new BytesRef("false");
  private static final BytesRef NULL = new BytesRef("null");

  private final BytesRef token = new BytesRef();
  private byte[] bytes = BytesRef.EMPTY_BYTES;
  private int position;
  private int end;

  public void start(BytesRef text) {
    bytes = text.bytes;
    token.bytes = bytes;
    position = text.offset;
    end = text.offset + text.length;
  }

  /** The string or word that was taken last. It is overwritten by the next. */
  public BytesRef token() {
    return token;
  }

  /** All that has not been taken. */
  public BytesRef rest() {
    return new BytesRef(bytes, position, end - position);
  }

  /** Moves by this many bytes, in either direction. */
  public void move(int distance) {
    position += distance;
  }

  /** Skips white space, and tells whether nothing is left. */
  public boolean atEnd() {
    while (position < end && bytes[position] <= ' ' && isBlank(bytes[position])) {
      position++;
    }
    return position == end;
  }

  /** Takes this punctuation, if it is next. */
  public boolean take(char mark) {
    if (atEnd() || bytes[position] != mark) {
      return false;
    }
    position++;
    return true;
  }

  /** Takes a string whose bytes are its UTF-8 as they stand: well formed, and with no escapes. */
  public boolean takeString() {
    if (atEnd() || bytes[position] != '"') {
      return false;
    }
    for (int at = position + 1; at < end; ) {
      byte next = bytes[at];
      if (next == '"') {
        select(position + 1, at);
        position = at + 1;
        return true;
      }
      int length = (next >= ' ' && next != '\\') ? 1 : Utf8.sequenceLength(bytes, at, end);
      if (length == 0) {
        break;
      }
      at += length;
    }
    return false;
  }

  /** Takes a string with exactly these bytes, which is faster than scanning for its end. */
  public boolean takeString(BytesRef expected) {
    if (atEnd() || bytes[position] != '"') {
      return false;
    }
    token.offset = position + 1;
    token.length = expected.length;
    int close = token.offset + token.length;
    boolean found = close < end && bytes[close] == '"' && token.bytesEquals(expected);
    position = found ? close + 1 : position;
    return found;
  }

  /** Takes the letters, digits and signs of what may be a number or a literal. */
  public boolean takeWord() {
    if (atEnd()) {
      return false;
    }
    int start = position;
    int at = start;
    while (at < end && isInWord(bytes[at])) {
      at++;
    }
    select(start, at);
    position = at;
    return at > start;
  }

  /** What the last word is; null unless it is a literal, or a short number without an exponent. */
  public @Nullable JsonToken kindOfWord() {
    int first = token.offset + (bytes[token.offset] == '-' ? 1 : 0);
    int point = endOfDigits(first);
    if (point == first) {
      if (token.bytesEquals(TRUE)) {
        return JsonToken.VALUE_TRUE;
      }
      return token.bytesEquals(FALSE)
          ? JsonToken.VALUE_FALSE
          : token.bytesEquals(NULL) ? JsonToken.VALUE_NULL : null;
    } else if (token.length > MAX_NUMBER_LENGTH || (bytes[first] == '0' && point > first + 1)) {
      return null;
    } else if (point == position) {
      return JsonToken.VALUE_NUMBER_INT;
    }
    boolean decimal =
        bytes[point] == '.' && point + 1 < position && endOfDigits(point + 1) == position;
    return decimal ? JsonToken.VALUE_NUMBER_FLOAT : null;
  }

  private int endOfDigits(int from) {
    int at = from;
    while (at < position && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }

  private void select(int from, int to) {
    token.offset = from;
    token.length = to - from;
  }

  private static boolean isBlank(byte next) {
    return next == ' ' || next == '\n' || next == '\r' || next == '\t';
  }

  private static boolean isInWord(byte next) {
    return (next >= '0' && next <= '9')
        || (next >= 'a' && next <= 'z')
        || next == '.'
        || next == '-'
        || next == '+'
        || next == 'E';
  }
}
