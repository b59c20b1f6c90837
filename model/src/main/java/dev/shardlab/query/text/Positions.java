package dev.shardlab.query.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;

/**
 * An analysed text.
 *
 * @param terms by position; there are several at the position of a synonym
 * @param endsInTerm whether nothing follows the last term, which may then be unfinished
 */
public record Positions(NavigableMap<Integer, List<Term>> terms, boolean endsInTerm) {
  /** Is given each term, in bytes that the next overwrites, and the characters that it covers. */
  public interface Visitor {
    void visit(BytesRef term, int position, int start, int end);
  }

  /** Says whether the text ends in a term. */
  public static boolean scan(Analyzer analyzer, String field, String text, Visitor visitor) {
    try (TokenStream tokens = analyzer.tokenStream(field, text)) {
      TermToBytesRefAttribute bytes = tokens.getAttribute(TermToBytesRefAttribute.class);
      PositionIncrementAttribute step = tokens.addAttribute(PositionIncrementAttribute.class);
      OffsetAttribute offsets = tokens.addAttribute(OffsetAttribute.class);
      int position = -1;
      int lastEnd = -1;
      tokens.reset();
      while (tokens.incrementToken()) {
        position += step.getPositionIncrement();
        lastEnd = offsets.endOffset();
        visitor.visit(bytes.getBytesRef(), position, offsets.startOffset(), lastEnd);
      }
      tokens.end();
      return lastEnd == offsets.endOffset();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Positions of(Analyzer analyzer, String field, String text) {
    NavigableMap<Integer, List<Term>> terms = new TreeMap<>();
    boolean endsInTerm =
        scan(
            analyzer,
            field,
            text,
            (term, position, start, end) ->
                terms
                    .computeIfAbsent(position, key -> new ArrayList<>())
                    .add(new Term(field, term)));
    return new Positions(terms, endsInTerm);
  }
}
