package dev.shardlab.analysis;

import dev.shardlab.engine.EngineException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bounds the work of one part of an analyzer on one text, in letters read or written. A pattern can
 * backtrack for years, and each filter can multiply what the one before it made.
 */
final class Allowance {
  /** A few tenths of a second of matching. */
  private static final long FOR_ANY_TEXT = 20_000_000;

  private static final int FOR_EACH_LETTER = 2_000;

  private static final int LONGEST_FOR_ANY_TEXT = 1 << 16;
  private static final int MOST_GROWTH = 16;

  private long textLength;
  private long spent;

  /** For another text, of which so many letters are known. */
  void restart(int length) {
    textLength = length;
    spent = 0;
  }

  /** A stream of tokens shows the length of its text only as it goes. */
  void reach(int offset) {
    textLength = Math.max(textLength, offset);
  }

  void spend(long letters) {
    spent += letters;
    if (spent > FOR_ANY_TEXT + FOR_EACH_LETTER * textLength) {
      throw EngineException.illegalArgument(
          "a part of the analyzer handled more than [%d] characters, and [%d] for each of the text's"
              .formatted(FOR_ANY_TEXT, FOR_EACH_LETTER));
    }
  }

  /** For the length of one token, or of the whole text as filtered. */
  void checkLength(long length) {
    if (length > LONGEST_FOR_ANY_TEXT + MOST_GROWTH * textLength) {
      throw EngineException.illegalArgument(
          "a part of the analyzer made a text more than [" + MOST_GROWTH + "] times as long");
    }
  }

  /** Does what a filter of Lucene's is about to do, which gives no way to stop it. */
  void rehearse(Pattern pattern, String replacement, CharSequence text) {
    Matcher matcher = pattern.matcher(new MeteredText(text, this::spend));
    StringBuilder replaced = new StringBuilder();
    while (matcher.find()) {
      matcher.appendReplacement(replaced, replacement);
      checkLength(replaced.length());
    }
  }
}
