package dev.shardlab.analysis;

import dev.shardlab.json.Options;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.commongrams.CommonGramsFilter;
import org.apache.lucene.analysis.commongrams.CommonGramsQueryFilter;
import org.apache.lucene.analysis.compound.DictionaryCompoundWordTokenFilter;
import org.apache.lucene.analysis.core.TypeTokenFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter;

/** The token filters that are given a list of words, of token types or of scripts. */
final class WordListFilters {
  private static final Map<String, Integer> CJK_SCRIPTS =
      Map.of(
          "han",
          CJKBigramFilter.HAN,
          "hiragana",
          CJKBigramFilter.HIRAGANA,
          "katakana",
          CJKBigramFilter.KATAKANA,
          "hangul",
          CJKBigramFilter.HANGUL);

  private WordListFilters() {}

  static UnaryOperator<TokenStream> create(String type, Options options) {
    return switch (type) {
      case "keep_types" -> keepTypes(options);
      case "common_grams" -> commonGrams(options);
      case "cjk_bigram" -> cjkBigrams(options);
      case "dictionary_decompounder" -> decompounder(options);
      case "stemmer_override" -> stemmerOverride(options);
      default -> throw AnalysisOptions.unknown("filter", type);
    };
  }

  private static UnaryOperator<TokenStream> keepTypes(Options options) {
    options.required("types");
    Set<String> types = Set.copyOf(AnalysisOptions.list(options, "types"));
    String mode = options.string("mode", "include").toLowerCase(Locale.ROOT);
    if (!mode.matches("include|exclude")) {
      throw options.invalid("mode", "include or exclude");
    }
    return tokens -> new TypeTokenFilter(tokens, types, mode.equals("include"));
  }

  private static UnaryOperator<TokenStream> commonGrams(Options options) {
    options.required("common_words");
    CharArraySet words =
        AnalysisOptions.set(options, "common_words", options.flag("ignore_case", false));
    return options.flag("query_mode", false)
        ? tokens -> new CommonGramsQueryFilter(new CommonGramsFilter(tokens, words))
        : tokens -> new CommonGramsFilter(tokens, words);
  }

  private static UnaryOperator<TokenStream> cjkBigrams(Options options) {
    List<String> ignored = AnalysisOptions.list(options, "ignored_scripts");
    int scripts =
        CJK_SCRIPTS.entrySet().stream()
            .filter(script -> !ignored.contains(script.getKey()))
            .mapToInt(Map.Entry::getValue)
            .sum();
    boolean unigrams = options.flag("output_unigrams", false);
    return tokens -> new CJKBigramFilter(tokens, scripts, unigrams);
  }

  private static UnaryOperator<TokenStream> decompounder(Options options) {
    options.required("word_list");
    CharArraySet words =
        AnalysisOptions.set(options, "word_list", options.flag("word_list_case", false));
    int shortestWord = options.integer("min_word_size", 5);
    int shortestPart = options.integer("min_subword_size", 2);
    // No longer part is in the list, and Lucene tries every length at every place.
    int longestPart =
        Math.min(
            options.integer("max_subword_size", 15),
            AnalysisOptions.list(options, "word_list").stream()
                .mapToInt(String::length)
                .max()
                .orElse(0));
    boolean onlyLongest = options.flag("only_longest_match", false);
    return tokens ->
        new DictionaryCompoundWordTokenFilter(
            tokens, words, shortestWord, shortestPart, longestPart, onlyLongest);
  }

  /** Reads rules such as {@code running, runs => run}. */
  private static UnaryOperator<TokenStream> stemmerOverride(Options options) {
    options.required("rules");
    StemmerOverrideFilter.Builder stems = new StemmerOverrideFilter.Builder();
    for (String rule : options.strings("rules")) {
      String[] sides = rule.split("=>", -1);
      if (sides.length != 2 || sides[0].isBlank() || sides[1].isBlank()) {
        throw options.error("Invalid keyword override rule: " + rule);
      }
      Stream.of(sides[0].split(",")).forEach(word -> stems.add(word.strip(), sides[1].strip()));
    }
    try {
      StemmerOverrideFilter.StemmerOverrideMap map = stems.build();
      return tokens -> new StemmerOverrideFilter(tokens, map);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
