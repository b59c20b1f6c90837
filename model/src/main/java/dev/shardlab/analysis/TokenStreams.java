package dev.shardlab.analysis;

import dev.shardlab.engine.EngineException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.util.BytesRef;

/** Runs an analyzer over a text. */
public final class TokenStreams {
  private TokenStreams() {}

  /** Hands over each term of the text in turn, in bytes that the next one overwrites. */
  public static void forEach(Analyzer analyzer, String text, Consumer<BytesRef> action) {
    walk(
        analyzer,
        text,
        token -> action.accept(token.getAttribute(TermToBytesRefAttribute.class).getBytesRef()),
        end -> {});
  }

  /** Shows the stream at each token, and once more after the last, for its final offset. */
  public static void walk(
      Analyzer analyzer, String text, Consumer<TokenStream> atToken, Consumer<TokenStream> atEnd) {
    try (TokenStream tokens = analyzer.tokenStream("", text)) {
      tokens.reset();
      while (tokens.incrementToken()) {
        atToken.accept(tokens);
      }
      tokens.end();
      atEnd.accept(tokens);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalArgumentException | StackOverflowError e) {
      // Some of Lucene's filters show a bad setting or pattern only once they meet a text.
      throw EngineException.illegalArgument("the analyzer failed on a text: " + e);
    }
  }
}
