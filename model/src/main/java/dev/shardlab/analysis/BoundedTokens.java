package dev.shardlab.analysis;

import java.io.IOException;
import java.util.function.BiConsumer;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/** Passes tokens on unchanged, for as long as their {@link Allowance} lasts. */
final class BoundedTokens extends TokenFilter {
  /** What handing a token on costs, as so many letters. */
  private static final int TOKEN = 8;

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
  private final Allowance allowance = new Allowance();
  private final BiConsumer<Allowance, CharSequence> rehearsal;

  BoundedTokens(TokenStream input) {
    this(input, (allowance, term) -> {});
  }

  /** The rehearsal spends what the next filter will. */
  BoundedTokens(TokenStream input, BiConsumer<Allowance, CharSequence> rehearsal) {
    super(input);
    this.rehearsal = rehearsal;
  }

  @Override
  public boolean incrementToken() throws IOException {
    if (!input.incrementToken()) {
      return false;
    }
    allowance.reach(offsets.endOffset());
    allowance.checkLength(term.length());
    allowance.spend(TOKEN + term.length());
    rehearsal.accept(allowance, term);
    return true;
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    allowance.restart(0);
  }
}
