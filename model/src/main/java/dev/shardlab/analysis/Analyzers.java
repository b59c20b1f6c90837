package dev.shardlab.analysis;

import dev.shardlab.analysis.CustomAnalyzer.Step;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.classic.ClassicAnalyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.core.SimpleAnalyzer;
import org.apache.lucene.analysis.core.StopAnalyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;

/** The built-in analyzers. */
final class Analyzers {
  private static final Pattern GENERAL =
      Pattern.compile(
          "standard|simple|whitespace|keyword|stop|pattern|fingerprint|classic|snowball");

  private Analyzers() {}

  static boolean isBuiltIn(String name) {
    return GENERAL.matcher(name).matches() || Languages.named(name) != null;
  }

  static Analyzer create(String type, Options options) {
    return switch (type) {
      case "standard" -> standard(options);
      case "simple" -> new SimpleAnalyzer();
      case "whitespace" -> new WhitespaceAnalyzer();
      case "keyword" -> new KeywordAnalyzer();
      case "classic" -> new ClassicAnalyzer();
      case "stop" ->
          new StopAnalyzer(AnalysisOptions.stop(options, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET));
      case "pattern" -> {
        Pattern separator = AnalysisOptions.pattern(options, options.string("pattern", "\\W+"));
        yield chain(
            () -> new LimitedPatternTokenizer(separator, LimitedPatternTokenizer.SPLIT),
            options.flag("lowercase", true)
                ? List.of(lowercase(), stop(options, CharArraySet.EMPTY_SET))
                : List.of(stop(options, CharArraySet.EMPTY_SET)));
      }
      case "fingerprint" ->
          chain(
              StandardTokenizer::new,
              List.of(
                  lowercase(),
                  new Step<>(ASCIIFoldingFilter::new, true),
                  stop(options, CharArraySet.EMPTY_SET),
                  new Step<>(TokenFilters.fingerprint(options), false)));
      case "snowball" -> snowball(options);
      default -> language(type, options);
    };
  }

  private static Analyzer standard(Options options) {
    StandardAnalyzer analyzer =
        new StandardAnalyzer(AnalysisOptions.stop(options, CharArraySet.EMPTY_SET));
    analyzer.setMaxTokenLength(Tokenizers.maxTokenLength(options));
    return analyzer;
  }

  private static Analyzer snowball(Options options) {
    String name = options.string("language", "English");
    Languages.Language language = Languages.named(name.toLowerCase(Locale.ROOT));
    if (language == null) {
      throw AnalysisOptions.unknown("language", name);
    }
    boolean hasStopWords = name.matches("English|Dutch|German|French");
    return chain(
        StandardTokenizer::new,
        List.of(
            new Step<>(
                name.equals("English") ? EnglishPossessiveFilter::new : UnaryOperator.identity(),
                false),
            lowercase(),
            stop(options, hasStopWords ? language.stopWords().get() : CharArraySet.EMPTY_SET),
            new Step<>(Stemmers.snowball(name), false)));
  }

  private static Analyzer language(String type, Options options) {
    Languages.Language language = Languages.named(type);
    if (language == null) {
      throw AnalysisOptions.unknown("analyzer", type);
    }
    return language
        .analyzer()
        .apply(
            AnalysisOptions.stop(options, language.stopWords().get()),
            AnalysisOptions.set(options, "stem_exclusion", false));
  }

  private static Analyzer chain(Supplier<Tokenizer> tokenizer, List<Step<TokenStream>> filters) {
    return new CustomAnalyzer(List.of(), tokenizer, filters);
  }

  private static Step<TokenStream> lowercase() {
    return new Step<>(LowerCaseFilter::new, true);
  }

  private static Step<TokenStream> stop(Options options, CharArraySet fallback) {
    CharArraySet words = AnalysisOptions.stop(options, fallback);
    return new Step<>(tokens -> new StopFilter(tokens, words), false);
  }
}
