package dev.shardlab.analysis;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.function.BiConsumer;
import org.apache.lucene.analysis.CharFilter;
import org.jspecify.annotations.Nullable;

/** Reads a whole text and passes it on unchanged, unless it is past its {@link Allowance}. */
final class BoundedText extends CharFilter {
  private static final int BUFFER_LETTERS = 256;

  private final BiConsumer<Allowance, CharSequence> rehearsal;
  private @Nullable Reader whole;

  BoundedText(Reader input) {
    this(input, (allowance, text) -> {});
  }

  /** The rehearsal spends what the next filter will. */
  BoundedText(Reader input, BiConsumer<Allowance, CharSequence> rehearsal) {
    super(input);
    this.rehearsal = rehearsal;
  }

  @Override
  public int read(char[] letters, int offset, int length) throws IOException {
    if (whole == null) {
      whole = new StringReader(readAll());
    }
    return whole.read(letters, offset, length);
  }

  @Override
  protected int correct(int offset) {
    return offset;
  }

  private String readAll() throws IOException {
    Allowance allowance = new Allowance();
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[BUFFER_LETTERS];
    for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
      text.append(buffer, 0, count);
      allowance.reach(correctOffset(text.length()));
      allowance.checkLength(text.length());
    }
    rehearsal.accept(allowance, text);
    return text.toString();
  }
}
