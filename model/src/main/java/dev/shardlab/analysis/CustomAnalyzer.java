package dev.shardlab.analysis;

import java.io.Reader;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;

/** An analyzer put together from parts. */
final class CustomAnalyzer extends Analyzer {
  /**
   * {@code normalizes} if it works on single characters, and so also suits prefixes and keywords.
   */
  record Step<T>(UnaryOperator<T> wrap, boolean normalizes) {}

  private final List<Step<Reader>> charFilters;
  private final Supplier<Tokenizer> tokenizer;
  private final List<Step<TokenStream>> filters;

  CustomAnalyzer(
      List<Step<Reader>> charFilters,
      Supplier<Tokenizer> tokenizer,
      List<Step<TokenStream>> filters) {
    this.charFilters = List.copyOf(charFilters);
    this.tokenizer = tokenizer;
    this.filters = List.copyOf(filters);
  }

  boolean onlyNormalizes() {
    return charFilters.stream().allMatch(Step::normalizes)
        && filters.stream().allMatch(Step::normalizes);
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    Tokenizer source = tokenizer.get();
    return new TokenStreamComponents(
        source, apply(filters, LimitedTokenFilter::new, new LimitedTokenFilter(source), false));
  }

  @Override
  protected TokenStream normalize(String field, TokenStream tokens) {
    return apply(filters, LimitedTokenFilter::new, tokens, true);
  }

  @Override
  protected Reader initReader(String field, Reader text) {
    return apply(charFilters, LimitedCharFilter::new, text, false);
  }

  @Override
  protected Reader initReaderForNormalization(String field, Reader text) {
    return apply(charFilters, LimitedCharFilter::new, text, true);
  }

  private static <T> T apply(
      List<Step<T>> steps, UnaryOperator<T> bound, T input, boolean normalizing) {
    T output = input;
    for (Step<T> step : steps) {
      if (step.normalizes() || !normalizing) {
        output = bound.apply(step.wrap().apply(output));
      }
    }
    return output;
  }
}
