package dev.shardlab.analysis;

import java.util.function.LongConsumer;

/** A text as a regular expression must see it, so that backtracking is paid for. */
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
