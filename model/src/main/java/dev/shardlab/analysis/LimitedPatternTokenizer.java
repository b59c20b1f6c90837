package dev.shardlab.analysis;

import java.io.IOException;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/** Like Lucene's pattern tokenizer, but within an {@link WorkLimit}. No token is empty. */
final class LimitedPatternTokenizer extends Tokenizer {
  /** As the group: the tokens are what lies between the matches. */
  static final int SPLIT = -1;

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
  private final WorkLimit limit = new WorkLimit();
  private final Matcher matcher;
  private final int group;
  private String text = "";
  private int position;

  LimitedPatternTokenizer(Pattern pattern, int group) {
    this.matcher = pattern.matcher("");
    this.group = group;
    if (group > matcher.groupCount()) {
      throw new IllegalArgumentException(
          "invalid group specified: pattern only has: %d capturing groups"
              .formatted(matcher.groupCount()));
    }
  }

  @Override
  public boolean incrementToken() {
    while (position < text.length()) {
      int start = position;
      if (!WorkLimit.find(matcher)) {
        position = text.length();
        return group < 0 && emit(start, position);
      }
      position = matcher.end();
      if (group < 0
          ? emit(start, matcher.start())
          : emit(matcher.start(group), matcher.end(group))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    StringWriter whole = new StringWriter();
    char[] buffer = term.buffer();
    for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
      whole.write(buffer, 0, count);
    }
    text = whole.toString();
    position = 0;
    limit.restart(text.length());
    matcher.reset(new MeteredText(text, limit::spend));
  }

  @Override
  public void end() throws IOException {
    super.end();
    int last = correctOffset(text.length());
    offsets.setOffset(last, last);
  }

  private boolean emit(int start, int end) {
    if (start == end) {
      return false;
    }
    clearAttributes();
    term.append(text, start, end);
    offsets.setOffset(correctOffset(start), correctOffset(end));
    return true;
  }
}
