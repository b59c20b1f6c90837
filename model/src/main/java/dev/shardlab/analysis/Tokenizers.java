package dev.shardlab.analysis;

import dev.shardlab.json.Options;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.classic.ClassicTokenizer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.core.LetterTokenizer;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.email.UAX29URLEmailTokenizer;
import org.apache.lucene.analysis.ngram.EdgeNGramTokenizer;
import org.apache.lucene.analysis.ngram.NGramTokenizer;
import org.apache.lucene.analysis.path.PathHierarchyTokenizer;
import org.apache.lucene.analysis.path.ReversePathHierarchyTokenizer;
import org.apache.lucene.analysis.pattern.SimplePatternSplitTokenizer;
import org.apache.lucene.analysis.pattern.SimplePatternTokenizer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.th.ThaiTokenizer;
import org.apache.lucene.analysis.util.CharTokenizer;
import org.apache.lucene.util.AttributeFactory;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;

/** The built-in tokenizers. */
final class Tokenizers {
  private static final AttributeFactory ATTRIBUTES = TokenStream.DEFAULT_TOKEN_ATTRIBUTE_FACTORY;
  private static final int MAX_GRAM = 1024;

  private Tokenizers() {}

  static Supplier<Tokenizer> create(String type, Options options, Settings settings) {
    int maxLength = maxTokenLength(options);
    return switch (type) {
      case "standard" ->
          () -> configure(new StandardTokenizer(), made -> made.setMaxTokenLength(maxLength));
      case "classic" ->
          () -> configure(new ClassicTokenizer(), made -> made.setMaxTokenLength(maxLength));
      case "uax_url_email" ->
          () -> configure(new UAX29URLEmailTokenizer(), made -> made.setMaxTokenLength(maxLength));
      case "whitespace" -> () -> new WhitespaceTokenizer(ATTRIBUTES, maxLength);
      case "keyword" -> KeywordTokenizer::new;
      case "letter", "lowercase" -> LetterTokenizer::new; // Lowercasing is added as a filter.
      case "thai" -> ThaiTokenizer::new;
      case "ngram", "nGram" -> grams(options, false, settings);
      case "edge_ngram", "edgeNGram" -> grams(options, true, settings);
      case "path_hierarchy", "PathHierarchy" -> paths(options);
      case "char_group" -> {
        IntPredicate separators = anyOf(options.strings("tokenize_on_chars"), "", options);
        yield () ->
            new CharTokenizer(ATTRIBUTES, maxLength) {
              @Override
              protected boolean isTokenChar(int codePoint) {
                return !separators.test(codePoint);
              }
            };
      }
      case "pattern" -> {
        Pattern pattern = AnalysisOptions.pattern(options, options.string("pattern", "\\W+"));
        int group = options.integer("group", LimitedPatternTokenizer.SPLIT);
        yield () -> new LimitedPatternTokenizer(pattern, group);
      }
      case "simple_pattern" -> {
        Automaton pattern = simplePattern(options);
        yield () -> new SimplePatternTokenizer(pattern);
      }
      case "simple_pattern_split" -> {
        Automaton pattern = simplePattern(options);
        yield () -> new SimplePatternSplitTokenizer(pattern);
      }
      default -> throw AnalysisOptions.unknown("tokenizer", type);
    };
  }

  static int maxTokenLength(Options options) {
    int length = options.integer("max_token_length", StandardAnalyzer.DEFAULT_MAX_TOKEN_LENGTH);
    if (length < 1 || length > StandardTokenizer.MAX_TOKEN_LENGTH_LIMIT) {
      throw options.invalid("max_token_length", "1 to " + StandardTokenizer.MAX_TOKEN_LENGTH_LIMIT);
    }
    return length;
  }

  private static <T extends Tokenizer> T configure(T tokenizer, Consumer<T> change) {
    change.accept(tokenizer);
    return tokenizer;
  }

  private static Supplier<Tokenizer> grams(Options options, boolean edgesOnly, Settings settings) {
    int min = options.integer("min_gram", 1);
    int max = options.integer("max_gram", 2);
    if (max > MAX_GRAM) {
      throw options.invalid("max_gram", "at most " + MAX_GRAM);
    }
    List<String> classes = AnalysisOptions.list(options, "token_chars");
    IntPredicate kept =
        classes.isEmpty()
            ? codePoint -> true
            : anyOf(classes, options.string("custom_token_chars", ""), options);
    if (edgesOnly) {
      return () ->
          new EdgeNGramTokenizer(min, max) {
            @Override
            protected boolean isTokenChar(int codePoint) {
              return kept.test(codePoint);
            }
          };
    }
    AnalysisOptions.checkSizeDifference(options, max - min, settings, Setting.MAX_NGRAM_DIFF);
    return () ->
        new NGramTokenizer(min, max) {
          @Override
          protected boolean isTokenChar(int codePoint) {
            return kept.test(codePoint);
          }
        };
  }

  private static Supplier<Tokenizer> paths(Options options) {
    char delimiter = AnalysisOptions.character(options, "delimiter", '/');
    char replacement = AnalysisOptions.character(options, "replacement", delimiter);
    int skip = options.integer("skip", 0);
    return options.flag("reverse", false)
        ? () -> new ReversePathHierarchyTokenizer(delimiter, replacement, skip)
        : () -> new PathHierarchyTokenizer(delimiter, replacement, skip);
  }

  private static IntPredicate anyOf(List<String> classes, String custom, Options options) {
    return classes.stream()
        .distinct()
        .map(name -> charClass(name, custom, options))
        .reduce(codePoint -> false, IntPredicate::or);
  }

  private static IntPredicate charClass(String name, String custom, Options options) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "letter" -> Character::isLetter;
      case "digit" -> Character::isDigit;
      case "whitespace" -> Character::isWhitespace;
      case "punctuation" -> category("\\p{P}");
      case "symbol" -> category("\\p{S}");
      case "custom" -> codePoint -> custom.indexOf(codePoint) >= 0;
      default -> {
        String single = AnalysisOptions.unescape(name);
        if (single.length() != 1) {
          throw options.error("Unknown token type: '" + name + "'");
        }
        yield codePoint -> codePoint == single.charAt(0);
      }
    };
  }

  private static IntPredicate category(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return codePoint ->
        !Character.isLetterOrDigit(codePoint)
            && pattern.matcher(Character.toString(codePoint)).matches();
  }

  private static Automaton simplePattern(Options options) {
    Automaton regex = Regexes.compile(options.string("pattern", ""), RegExp.ALL);
    return Operations.determinize(regex, Operations.DEFAULT_DETERMINIZE_WORK_LIMIT);
  }
}
