package dev.shardlab.analysis;

import dev.shardlab.json.Options;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;

/** The filters that split words at changes of case, digits and punctuation. */
final class WordDelimiters {
  private record Flag(String option, int bit, boolean fallback) {}

  private static final List<Flag> FLAGS =
      List.of(
          new Flag("generate_word_parts", WordDelimiterGraphFilter.GENERATE_WORD_PARTS, true),
          new Flag("generate_number_parts", WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS, true),
          new Flag("catenate_words", WordDelimiterGraphFilter.CATENATE_WORDS, false),
          new Flag("catenate_numbers", WordDelimiterGraphFilter.CATENATE_NUMBERS, false),
          new Flag("catenate_all", WordDelimiterGraphFilter.CATENATE_ALL, false),
          new Flag("split_on_case_change", WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE, true),
          new Flag("preserve_original", WordDelimiterGraphFilter.PRESERVE_ORIGINAL, false),
          new Flag("split_on_numerics", WordDelimiterGraphFilter.SPLIT_ON_NUMERICS, true),
          new Flag(
              "stem_english_possessive", WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE, true),
          new Flag("ignore_keywords", WordDelimiterGraphFilter.IGNORE_KEYWORDS, false));

  private WordDelimiters() {}

  /** The engines' {@code word_delimiter} is Lucene's older filter. Both take the same flags. */
  @SuppressWarnings("deprecation")
  static UnaryOperator<TokenStream> create(Options options, boolean graph) {
    options.unsupported("type_table");
    int flags =
        FLAGS.stream()
            .filter(flag -> options.flag(flag.option(), flag.fallback()))
            .mapToInt(Flag::bit)
            .sum();
    boolean adjustsOffsets = options.flag("adjust_offsets", true);
    CharArraySet kept = AnalysisOptions.set(options, "protected_words", false);
    return tokens ->
        graph
            ? new WordDelimiterGraphFilter(
                tokens, adjustsOffsets, WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE, flags, kept)
            : new WordDelimiterFilter(tokens, flags, kept);
  }
}
