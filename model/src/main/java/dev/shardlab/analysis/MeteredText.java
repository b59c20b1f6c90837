package dev.shardlab.analysis;

import java.util.function.LongConsumer;

/** Counts each character that a regular expression reads, so that backtracking can be limited. */
public record MeteredText(CharSequence text, LongConsumer spend) implements CharSequence {
  @Override
  public char charAt(int index) {
    spend.accept(1);
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    spend.accept(end - start);
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
