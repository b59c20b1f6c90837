package dev.shardlab.hits.highlight;

import java.text.BreakIterator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text around its matches, which must come in order: whole sentences while they fit, and
 * words from one that does not. No piece crosses from one value of an array to the next.
 */
final class Fragmenter {
  static final char SEPARATOR = '\0';

  /** A part of the text. */
  record Piece(int start, int end) {}

  private final String text;
  private final int size;
  private final @Nullable BreakIterator units;
  private final BreakIterator words;
  private Piece value = new Piece(0, -1);
  private int unitsEnd;
  private int lastEnd;

  /**
   * @param units sentences or words, or null for whole values
   * @param size 0 or less for single units, however long
   */
  Fragmenter(String text, @Nullable BreakIterator units, int size, Locale locale) {
    this.text = text;
    this.units = units;
    this.size = size;
    this.words = BreakIterator.getWordInstance(locale);
  }

  /** The piece that has the character before this offset. */
  Piece before(int offset) {
    if (offset - 1 > value.end()) {
      int end = text.indexOf(SEPARATOR, offset - 1);
      value = new Piece(text.lastIndexOf(SEPARATOR, offset - 2) + 1, end < 0 ? text.length() : end);
      unitsEnd = 0;
      lastEnd = 0;
      if (units != null) {
        String own = text.substring(value.start(), value.end());
        units.setText(own);
        words.setText(own);
      }
    }
    if (units == null || offset > value.end()) {
      return value;
    }
    int start = cut(units, offset - value.start(), value.end() - value.start());
    return new Piece(value.start() + start, value.start() + lastEnd);
  }

  /** The first value, up to the end of the word that crosses {@code length}. */
  Piece opening(int length) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == SEPARATOR) {
      start++;
    }
    int end = text.indexOf(SEPARATOR, start) < 0 ? text.length() : text.indexOf(SEPARATOR, start);
    words.setText(text);
    return new Piece(start, length < end - start ? words.following(start + length) : end);
  }

  /** Returns the piece's start within its value, and leaves its end in {@link #lastEnd}. */
  private int cut(BreakIterator breaks, int inside, int length) {
    int start = lastEnd;
    if (inside >= unitsEnd) {
      start = breaks.preceding(inside);
      unitsEnd = breaks.following(inside - 1);
      while (unitsEnd < length && breaks.following(unitsEnd) - start <= size) {
        unitsEnd = breaks.current();
      }
    }
    lastEnd = unitsEnd;
    if (size > 0 && lastEnd - start > size) {
      start = inside - size > start ? Math.max(start, words.preceding(inside - size)) : start;
      int limit = Math.max(inside, start + size);
      lastEnd = limit < lastEnd ? Math.min(lastEnd, words.following(limit)) : lastEnd;
    }
    return start;
  }
}
