package dev.shardlab.query.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.index.Term;

/**
 * An analysed text.
 *
 * @param terms by position; there are several at the position of a synonym
 * @param endsInTerm whether nothing follows the last term, which may then be unfinished
 */
record Positions(TreeMap<Integer, List<Term>> terms, boolean endsInTerm) {
  static Positions of(Analyzer analyzer, String field, String text) {
    TreeMap<Integer, List<Term>> terms = new TreeMap<>();
    try (TokenStream tokens = analyzer.tokenStream(field, text)) {
      TermToBytesRefAttribute bytes = tokens.getAttribute(TermToBytesRefAttribute.class);
      PositionIncrementAttribute step = tokens.addAttribute(PositionIncrementAttribute.class);
      OffsetAttribute offsets = tokens.addAttribute(OffsetAttribute.class);
      int position = -1;
      int lastEnd = -1;
      tokens.reset();
      while (tokens.incrementToken()) {
        position += step.getPositionIncrement();
        terms
            .computeIfAbsent(position, key -> new ArrayList<>())
            .add(new Term(field, bytes.getBytesRef()));
        lastEnd = offsets.endOffset();
      }
      tokens.end();
      return new Positions(terms, lastEnd == offsets.endOffset());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
