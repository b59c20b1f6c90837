package dev.shardlab.analysis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.util.BytesRef;

/** Runs an analyzer for its terms alone. */
public final class Tokens {
  private Tokens() {}

  /** Hands over each term of the text in turn, in bytes that the next one overwrites. */
  public static void forEach(Analyzer analyzer, String text, Consumer<BytesRef> action) {
    try (TokenStream tokens = analyzer.tokenStream("", text)) {
      TermToBytesRefAttribute term = tokens.getAttribute(TermToBytesRefAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        action.accept(term.getBytesRef());
      }
      tokens.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
