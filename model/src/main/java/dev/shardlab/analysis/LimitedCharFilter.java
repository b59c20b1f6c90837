package dev.shardlab.analysis;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharFilter;
import org.jspecify.annotations.Nullable;

/** Reads a whole text and passes it on unchanged, unless it is past its {@link WorkLimit}. */
final class LimitedCharFilter extends CharFilter {
  private static final int BUFFER_CHARS = 256;

  private final String replacement;
  private final Pattern[] patterns;
  private @Nullable Reader whole;

  LimitedCharFilter(Reader input) {
    this(input, "");
  }

  /** Also charges for the patterns that the next filter will replace. */
  LimitedCharFilter(Reader input, String replacement, Pattern... patterns) {
    super(input);
    this.replacement = replacement;
    this.patterns = patterns;
  }

  @Override
  public int read(char[] chars, int offset, int length) throws IOException {
    if (whole == null) {
      whole = new StringReader(readAll());
    }
    return whole.read(chars, offset, length);
  }

  @Override
  protected int correct(int offset) {
    return offset;
  }

  private String readAll() throws IOException {
    WorkLimit limit = new WorkLimit();
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[BUFFER_CHARS];
    for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
      text.append(buffer, 0, count);
      limit.noteLength(correctOffset(text.length()));
      limit.checkLength(text.length());
    }
    limit.dryRun(patterns, replacement, text);
    return text.toString();
  }
}
