package dev.shardlab.analysis;

import dev.shardlab.engine.EngineException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bounds the work of one part of an analyzer on one text, in characters read or written. A pattern
 * can backtrack for years, and each filter can multiply what the one before it made.
 */
final class WorkLimit {
  /** A few tenths of a second of matching. */
  private static final long BASE_WORK = 20_000_000;

  private static final int WORK_PER_CHAR = 2_000;

  private static final int BASE_LENGTH = 1 << 16;
  private static final int MAX_GROWTH = 16;

  private long textLength;
  private long spent;

  /** Starts a new text, with as much of its length as is known. */
  void restart(int length) {
    textLength = length;
    spent = 0;
  }

  /** Notes that the text is at least this long. A token stream does not know its length ahead. */
  void noteLength(int offset) {
    textLength = Math.max(textLength, offset);
  }

  void spend(long chars) {
    spent += chars;
    if (spent > BASE_WORK + WORK_PER_CHAR * textLength) {
      throw EngineException.illegalArgument(
          "a part of the analyzer handled more than [%d] characters, and [%d] for each of the text's"
              .formatted(BASE_WORK, WORK_PER_CHAR));
    }
  }

  /** For the length of one token, or of the whole text as filtered. */
  void checkLength(long length) {
    if (length > BASE_LENGTH + MAX_GROWTH * textLength) {
      throw EngineException.illegalArgument(
          "a part of the analyzer made a text more than [" + MAX_GROWTH + "] times as long");
    }
  }

  /**
   * Lucene's pattern filters cannot be stopped, so their work is first done here, within the limit.
   */
  void dryRun(Pattern[] patterns, String replacement, CharSequence text) {
    for (Pattern pattern : patterns) {
      Matcher matcher = pattern.matcher(new MeteredText(text, this::spend));
      StringBuilder replaced = new StringBuilder();
      while (find(matcher)) {
        try {
          matcher.appendReplacement(replaced, replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
          throw EngineException.illegalArgument(
              "the replacement [" + replacement + "] is not valid: " + e.getMessage());
        }
        checkLength(replaced.length());
      }
    }
  }

  /** Java's regular expressions recurse on some repeats, once for each. */
  static boolean find(Matcher matcher) {
    try {
      return matcher.find();
    } catch (StackOverflowError e) {
      throw EngineException.illegalArgument(
          "the pattern [" + matcher.pattern() + "] ran out of stack on a long text");
    }
  }
}
