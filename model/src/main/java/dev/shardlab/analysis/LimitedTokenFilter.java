package dev.shardlab.analysis;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/** Passes tokens on unchanged, and fails once they exceed their {@link WorkLimit}. */
final class LimitedTokenFilter extends TokenFilter {
  /** The cost of one token, in characters. */
  private static final int TOKEN_COST = 8;

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
  private final WorkLimit limit = new WorkLimit();
  private final String replacement;
  private final Pattern[] patterns;

  LimitedTokenFilter(TokenStream input) {
    this(input, "");
  }

  /** Also charges for the patterns that the next filter will replace. */
  LimitedTokenFilter(TokenStream input, String replacement, Pattern... patterns) {
    super(input);
    this.replacement = replacement;
    this.patterns = patterns;
  }

  @Override
  public boolean incrementToken() throws IOException {
    if (!input.incrementToken()) {
      return false;
    }
    limit.noteLength(offsets.endOffset());
    limit.checkLength(term.length());
    limit.spend(TOKEN_COST + term.length());
    limit.dryRun(patterns, replacement, term);
    return true;
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    limit.restart(0);
  }
}
