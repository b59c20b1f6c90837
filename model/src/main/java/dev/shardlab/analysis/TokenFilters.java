package dev.shardlab.analysis;

import dev.shardlab.analysis.CustomAnalyzer.Step;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.ParseException;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.bn.BengaliNormalizationFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.ckb.SoraniNormalizationFilter;
import org.apache.lucene.analysis.classic.ClassicFilter;
import org.apache.lucene.analysis.core.DecimalDigitFilter;
import org.apache.lucene.analysis.core.FlattenGraphFilter;
import org.apache.lucene.analysis.core.UpperCaseFilter;
import org.apache.lucene.analysis.de.GermanNormalizationFilter;
import org.apache.lucene.analysis.de.GermanStemFilter;
import org.apache.lucene.analysis.el.GreekLowerCaseFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.fa.PersianNormalizationFilter;
import org.apache.lucene.analysis.ga.IrishLowerCaseFilter;
import org.apache.lucene.analysis.hi.HindiNormalizationFilter;
import org.apache.lucene.analysis.in.IndicNormalizationFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.FingerprintFilter;
import org.apache.lucene.analysis.miscellaneous.KeepWordFilter;
import org.apache.lucene.analysis.miscellaneous.KeywordRepeatFilter;
import org.apache.lucene.analysis.miscellaneous.LengthFilter;
import org.apache.lucene.analysis.miscellaneous.LimitTokenCountFilter;
import org.apache.lucene.analysis.miscellaneous.RemoveDuplicatesTokenFilter;
import org.apache.lucene.analysis.miscellaneous.ScandinavianFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.ScandinavianNormalizationFilter;
import org.apache.lucene.analysis.miscellaneous.SetKeywordMarkerFilter;
import org.apache.lucene.analysis.miscellaneous.TrimFilter;
import org.apache.lucene.analysis.miscellaneous.TruncateTokenFilter;
import org.apache.lucene.analysis.ngram.EdgeNGramTokenFilter;
import org.apache.lucene.analysis.ngram.NGramTokenFilter;
import org.apache.lucene.analysis.pattern.PatternCaptureGroupTokenFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceFilter;
import org.apache.lucene.analysis.reverse.ReverseStringFilter;
import org.apache.lucene.analysis.shingle.ShingleFilter;
import org.apache.lucene.analysis.sr.SerbianNormalizationFilter;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymFilter;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tr.ApostropheFilter;
import org.apache.lucene.analysis.tr.TurkishLowerCaseFilter;
import org.apache.lucene.analysis.util.ElisionFilter;
import org.jspecify.annotations.Nullable;

/** The built-in token filters. */
final class TokenFilters {
  private static final List<String> ARTICLES =
      List.of("l", "m", "t", "qu", "n", "s", "j", "d", "c", "jusqu", "quoiqu", "lorsqu", "puisqu");

  private TokenFilters() {}

  /** Synonyms are themselves analysed, by the part of the chain that comes {@code before} them. */
  static Step<TokenStream> create(
      String type, Options options, Settings settings, Supplier<Analyzer> before) {
    UnaryOperator<TokenStream> normalizer = normalizer(type, options);
    if (normalizer != null) {
      return new Step<>(normalizer, true);
    }
    return new Step<>(
        switch (type) {
          case "synonym", "synonym_graph" ->
              synonyms(options, !type.equals("synonym"), before.get());
          case "word_delimiter", "word_delimiter_graph" ->
              WordDelimiters.create(options, !type.equals("word_delimiter"));
          case "ngram", "nGram" -> grams(options, false, settings);
          case "edge_ngram", "edgeNGram" -> grams(options, true, settings);
          case "shingle" -> shingles(options, settings);
          case "fingerprint" -> fingerprint(options);
          case "stemmer" ->
              Stemmers.named(options.string("language", options.string("name", "porter")));
          case "snowball" ->
              Stemmers.snowball(options.string("language", options.string("name", "English")));
          case "arabic_stem",
              "brazilian_stem",
              "czech_stem",
              "dutch_stem",
              "french_stem",
              "russian_stem" ->
              Stemmers.named(type.substring(0, type.indexOf('_')));
          case "german_stem" -> GermanStemFilter::new;
          case "porter_stem" -> PorterStemFilter::new;
          case "kstem" -> KStemFilter::new;
          case "apostrophe" -> ApostropheFilter::new;
          case "classic" -> ClassicFilter::new;
          case "flatten_graph" -> FlattenGraphFilter::new;
          case "keyword_repeat" -> KeywordRepeatFilter::new;
          case "remove_duplicates" -> RemoveDuplicatesTokenFilter::new;
          case "reverse" -> ReverseStringFilter::new;
          default -> configured(type, options);
        },
        false);
  }

  static UnaryOperator<TokenStream> fingerprint(Options options) {
    int longest =
        options.integer("max_output_size", FingerprintFilter.DEFAULT_MAX_OUTPUT_TOKEN_SIZE);
    char separator = AnalysisOptions.character(options, "separator", ' ');
    return tokens -> new FingerprintFilter(tokens, longest, separator);
  }

  private static @Nullable UnaryOperator<TokenStream> normalizer(String type, Options options) {
    return switch (type) {
      case "lowercase" ->
          switch (options.string("language", "")) {
            case "" -> LowerCaseFilter::new;
            case "greek" -> GreekLowerCaseFilter::new;
            case "irish" -> IrishLowerCaseFilter::new;
            case "turkish" -> TurkishLowerCaseFilter::new;
            default -> throw options.invalid("language", "greek, irish or turkish");
          };
      case "uppercase" -> UpperCaseFilter::new;
      case "trim" -> TrimFilter::new;
      case "decimal_digit" -> DecimalDigitFilter::new;
      case "cjk_width" -> CJKWidthFilter::new;
      case "arabic_normalization" -> ArabicNormalizationFilter::new;
      case "bengali_normalization" -> BengaliNormalizationFilter::new;
      case "serbian_normalization" -> SerbianNormalizationFilter::new;
      case "sorani_normalization" -> SoraniNormalizationFilter::new;
      case "german_normalization" -> GermanNormalizationFilter::new;
      case "hindi_normalization" -> HindiNormalizationFilter::new;
      case "indic_normalization" -> IndicNormalizationFilter::new;
      case "persian_normalization" -> PersianNormalizationFilter::new;
      case "scandinavian_folding" -> ScandinavianFoldingFilter::new;
      case "scandinavian_normalization" -> ScandinavianNormalizationFilter::new;
      case "asciifolding" -> {
        boolean keepsOriginal = options.flag("preserve_original", false);
        yield tokens -> new ASCIIFoldingFilter(tokens, keepsOriginal);
      }
      case "elision" -> {
        CharArraySet articles =
            options.has("articles")
                ? AnalysisOptions.set(options, "articles", options.flag("articles_case", false))
                : new CharArraySet(ARTICLES, true);
        yield tokens -> new ElisionFilter(tokens, articles);
      }
      case "pattern_replace" -> {
        Pattern pattern = AnalysisOptions.pattern(options, options.requiredString("pattern"));
        String replacement = options.string("replacement", "");
        boolean all = options.flag("all", true);
        yield tokens ->
            new PatternReplaceFilter(
                new LimitedTokenFilter(tokens, replacement, pattern), pattern, replacement, all);
      }
      default -> null;
    };
  }

  private static UnaryOperator<TokenStream> configured(String type, Options options) {
    return switch (type) {
      case "stop" -> {
        if (!options.flag("remove_trailing", true)) {
          throw EngineException.unsupported("[remove_trailing: false] in a stop filter");
        }
        CharArraySet words = AnalysisOptions.stop(options, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
        yield tokens -> new StopFilter(tokens, words);
      }
      case "keep" -> {
        CharArraySet words =
            AnalysisOptions.set(options, "keep_words", options.flag("keep_words_case", false));
        yield tokens -> new KeepWordFilter(tokens, words);
      }
      case "keyword_marker" -> {
        options.unsupported("keywords_pattern");
        CharArraySet words =
            AnalysisOptions.set(options, "keywords", options.flag("ignore_case", false));
        yield tokens -> new SetKeywordMarkerFilter(tokens, words);
      }
      case "length" -> {
        int min = options.integer("min", 0);
        int max = options.integer("max", Integer.MAX_VALUE);
        yield tokens -> new LengthFilter(tokens, min, max);
      }
      case "truncate" -> {
        int length = options.integer("length", 10);
        yield tokens -> new TruncateTokenFilter(tokens, length);
      }
      case "limit" -> {
        int count = options.integer("max_token_count", 1);
        yield tokens -> new LimitTokenCountFilter(tokens, count, true);
      }
      case "pattern_capture" -> {
        Pattern[] patterns =
            options.strings("patterns").stream().map(Pattern::compile).toArray(Pattern[]::new);
        boolean keepsOriginal = options.flag("preserve_original", true);
        yield tokens ->
            new PatternCaptureGroupTokenFilter(
                new LimitedTokenFilter(tokens, "", patterns), keepsOriginal, patterns);
      }
      case "unique" ->
          options.flag("only_on_same_position", false)
              ? RemoveDuplicatesTokenFilter::new
              : FirstOccurrences::new;
      default -> WordListFilters.create(type, options);
    };
  }

  private static UnaryOperator<TokenStream> grams(
      Options options, boolean edgesOnly, Settings settings) {
    int min = options.integer("min_gram", 1);
    int max = options.integer("max_gram", 2);
    boolean keepsOriginal = options.flag("preserve_original", false);
    if (!edgesOnly) {
      AnalysisOptions.checkSizeDifference(options, max - min, settings, Setting.MAX_NGRAM_DIFF);
      return tokens -> new NGramTokenFilter(tokens, min, max, keepsOriginal);
    }
    UnaryOperator<TokenStream> turn =
        options.string("side", "front").equals("back")
            ? ReverseStringFilter::new
            : UnaryOperator.identity();
    return tokens ->
        turn.apply(new EdgeNGramTokenFilter(turn.apply(tokens), min, max, keepsOriginal));
  }

  private static UnaryOperator<TokenStream> shingles(Options options, Settings settings) {
    int min = options.integer("min_shingle_size", 2);
    int max = options.integer("max_shingle_size", 2);
    boolean unigrams = options.flag("output_unigrams", true);
    boolean unigramsIfNoShingles = options.flag("output_unigrams_if_no_shingles", false);
    String separator = options.string("token_separator", " ");
    String filler = options.string("filler_token", "_");
    AnalysisOptions.checkSizeDifference(
        options, max - min + (unigrams ? 1 : 0), settings, Setting.MAX_SHINGLE_DIFF);
    return tokens -> {
      ShingleFilter shingles = new ShingleFilter(tokens, min, max);
      shingles.setOutputUnigrams(unigrams);
      shingles.setOutputUnigramsIfNoShingles(unigramsIfNoShingles);
      shingles.setTokenSeparator(separator);
      shingles.setFillerToken(filler);
      return shingles;
    };
  }

  /**
   * The engines' {@code synonym} is Lucene's older filter, whose positions differ from the graph's.
   */
  @SuppressWarnings("deprecation")
  private static UnaryOperator<TokenStream> synonyms(
      Options options, boolean graph, Analyzer before) {
    options.unsupported("format", "synonyms_path", "synonyms_set");
    options.required("synonyms");
    SolrSynonymParser rules = new SolrSynonymParser(true, options.flag("expand", true), before);
    try {
      for (String rule : options.strings("synonyms")) {
        try {
          rules.parse(new StringReader(rule));
        } catch (ParseException e) {
          if (!options.flag("lenient", false)) {
            throw options.error("failed to build synonyms from [" + rule + "]: " + e.getCause());
          }
        }
      }
      SynonymMap map = rules.build();
      if (map.fst == null) {
        return UnaryOperator.identity();
      }
      return tokens ->
          graph
              ? new SynonymGraphFilter(tokens, map, false)
              : new SynonymFilter(tokens, map, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class FirstOccurrences extends TokenFilter {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final CharArraySet seen = new CharArraySet(0, false);

    FirstOccurrences(TokenStream tokens) {
      super(tokens);
    }

    @Override
    public boolean incrementToken() throws IOException {
      while (input.incrementToken()) {
        if (seen.add(term.toString())) {
          return true;
        }
      }
      return false;
    }

    @Override
    public void reset() throws IOException {
      super.reset();
      seen.clear();
    }
  }
}
