package dev.shardlab.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;

/** The kinds of option that several parts of analyzers share. */
final class AnalysisOptions {

  private AnalysisOptions() {}

  static List<String> list(Options options, String name) {
    JsonNode value = options.node(name);
    if (value == null || value.isArray()) {
      return options.strings(name);
    }
    return Arrays.stream(value.asText().split(",", -1))
        .map(String::strip)
        .filter(word -> !word.isEmpty())
        .toList();
  }

  static CharArraySet set(Options options, String name, boolean ignoreCase) {
    return new CharArraySet(list(options, name), ignoreCase);
  }

  /** A word such as {@code _french_} stands for that language's list. */
  static CharArraySet stop(Options options, CharArraySet fallback) {
    boolean ignoreCase =
        options.flag("ignore_case", false) || options.flag("stopwords_case", false);
    if (!options.has("stopwords")) {
      return fallback;
    }
    CharArraySet words = new CharArraySet(0, ignoreCase);
    for (String word : list(options, "stopwords")) {
      Languages.Language language =
          word.matches("_.+_") ? Languages.named(word.replace("_", "")) : null;
      if (language != null) {
        words.addAll(language.stopWords().get());
      } else if (!word.equals("_none_")) {
        words.add(word);
      }
    }
    return words;
  }

  static Pattern pattern(Options options, String regex) {
    int flags = 0;
    for (String flag : options.string("flags", "").toUpperCase(Locale.ROOT).split("\\|", -1)) {
      flags |=
          switch (flag) {
            case "" -> 0;
            case "CASE_INSENSITIVE" -> Pattern.CASE_INSENSITIVE;
            case "MULTILINE" -> Pattern.MULTILINE;
            case "DOTALL" -> Pattern.DOTALL;
            case "UNICODE_CASE" -> Pattern.UNICODE_CASE;
            case "CANON_EQ" -> Pattern.CANON_EQ;
            case "UNIX_LINES" -> Pattern.UNIX_LINES;
            case "LITERAL" -> Pattern.LITERAL;
            case "COMMENTS" -> Pattern.COMMENTS;
            case "UNICODE_CHAR_CLASS", "UNICODE_CHARACTER_CLASS" -> Pattern.UNICODE_CHARACTER_CLASS;
            default -> throw options.error("Unknown regex flag [" + flag + "]");
          };
    }
    return Pattern.compile(regex, flags);
  }

  static char character(Options options, String name, char fallback) {
    String text = options.string(name, String.valueOf(fallback));
    if (text.length() != 1) {
      throw options.invalid(name, "one character");
    }
    return text.charAt(0);
  }

  static String unescape(String text) {
    return Pattern.compile("\\\\(u\\p{XDigit}{4}|.)")
        .matcher(text)
        .replaceAll(escape -> Matcher.quoteReplacement(unescapeOne(escape.group(1))));
  }

  /** Keeps the sizes of n-grams or shingles close together, as the index's limit says. */
  static void checkSizeDifference(Options options, int spread, Settings settings, Setting limit) {
    if (spread > settings.integer(limit)) {
      throw options.error(
          "The difference between the largest and the smallest size must be at most [%d] but was [%d]. This limit can be set by changing [%s]"
              .formatted(settings.integer(limit), spread, limit.key()));
    }
  }

  static EngineException unknown(String kind, String type) {
    return EngineException.illegalArgument(
        "the %s [%s] is not defined in the index's settings, nor built into Shardlab"
            .formatted(kind, type));
  }

  private static String unescapeOne(String escape) {
    if (escape.length() > 1 && escape.startsWith("u")) {
      return Character.toString(Integer.parseInt(escape.substring(1), 16));
    }
    return "ntrbf".contains(escape) ? ("\\" + escape).translateEscapes() : escape;
  }
}
