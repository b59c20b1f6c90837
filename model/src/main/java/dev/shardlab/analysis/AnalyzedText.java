package dev.shardlab.analysis;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.util.BytesRef;

/** The tokens of a text, in order. */
public final class AnalyzedText {
  /** A term, and the characters that it was made from. Synonyms share a position. */
  public record TokenSpan(BytesRef term, int position, int start, int end) {
    /** The characters from this token to another, as one. */
    public TokenSpan through(TokenSpan last) {
      return new TokenSpan(term, position, start, Math.max(end, last.end));
    }
  }

  private final List<TokenSpan> tokens = new ArrayList<>();
  private int position = -1;
  private int finalOffset;

  public AnalyzedText(Analyzer analyzer, String text) {
    TokenStreams.walk(analyzer, text, this::add, end -> finalOffset = offsets(end).endOffset());
  }

  public List<TokenSpan> tokens() {
    return tokens;
  }

  /** Whether nothing follows the last token, which the user may then still be typing. */
  public boolean endsInToken() {
    return !tokens.isEmpty() && tokens.get(tokens.size() - 1).end() == finalOffset;
  }

  private void add(TokenStream token) {
    position += token.addAttribute(PositionIncrementAttribute.class).getPositionIncrement();
    BytesRef term =
        BytesRef.deepCopyOf(token.getAttribute(TermToBytesRefAttribute.class).getBytesRef());
    tokens.add(
        new TokenSpan(term, position, offsets(token).startOffset(), offsets(token).endOffset()));
  }

  private static OffsetAttribute offsets(TokenStream token) {
    return token.addAttribute(OffsetAttribute.class);
  }
}
