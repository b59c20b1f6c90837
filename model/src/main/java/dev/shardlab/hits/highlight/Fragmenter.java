package dev.shardlab.hits.highlight;

import dev.shardlab.analysis.AnalyzedText.TokenSpan;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Cuts passages around matches: whole sentences while they fit, and words from one that does not.
 */
final class Fragmenter {
  private final String value;
  private final int base;
  private final int size;
  private final BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
  private final BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);
  private int sentencesEnd;
  private int lastEnd;

  /** A {@code size} of 0 or less gives single sentences, however long. */
  Fragmenter(String value, int base, int size) {
    this.value = value;
    this.base = base;
    this.size = size;
    sentences.setText(value);
    words.setText(value);
  }

  /**
   * A passage is measured from the middle of its first match if {@code centered}, or from its
   * start.
   */
  List<Passage> around(List<TokenSpan> matches, boolean centered) {
    List<Passage> passages = new ArrayList<>();
    for (TokenSpan token : matches) {
      if (token.start() >= lastEnd) {
        int middle = Math.max(token.start() + 1, (token.start() + token.end()) / 2);
        int start = cut(centered ? middle : token.start() + 1);
        passages.add(
            new Passage(value, base, Math.min(start, token.start()), lastEnd, new ArrayList<>()));
      }
      Passage last = passages.get(passages.size() - 1);
      last.matches().add(token);
      if (centered && token.end() > lastEnd) {
        lastEnd = token.end();
        passages.set(
            passages.size() - 1, new Passage(value, base, last.start(), lastEnd, last.matches()));
      }
    }
    return passages;
  }

  /** The value up to the end of the word that crosses {@code length}. */
  Passage opening(int length) {
    return new Passage(
        value,
        base,
        0,
        length < value.length() ? words.following(length) : value.length(),
        List.of());
  }

  /** Returns the start of the passage around an offset, and leaves its end in {@link #lastEnd}. */
  private int cut(int inside) {
    int start = lastEnd;
    if (inside >= sentencesEnd) {
      start = Math.max(lastEnd, sentences.preceding(inside));
      sentencesEnd = sentences.following(inside - 1);
      while (sentencesEnd < value.length() && sentences.following(sentencesEnd) - start <= size) {
        sentencesEnd = sentences.current();
      }
    }
    lastEnd = sentencesEnd;
    if (size > 0 && lastEnd - start > size) {
      start = inside - size > start ? Math.max(start, words.preceding(inside - size)) : start;
      int limit = Math.max(inside, start + size);
      lastEnd = limit < lastEnd ? Math.min(lastEnd, words.following(limit)) : lastEnd;
    }
    return start;
  }
}
