package dev.shardlab.analysis;

import dev.shardlab.analysis.CustomAnalyzer.Step;
import dev.shardlab.json.Options;
import java.io.Reader;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.charfilter.HTMLStripCharFilter;
import org.apache.lucene.analysis.charfilter.MappingCharFilter;
import org.apache.lucene.analysis.charfilter.NormalizeCharMap;
import org.apache.lucene.analysis.pattern.PatternReplaceCharFilter;

/** The built-in character filters. */
final class CharFilters {
  private CharFilters() {}

  static Step<Reader> create(String type, Options options) {
    return switch (type) {
      case "html_strip" -> {
        Set<String> kept = Set.copyOf(AnalysisOptions.list(options, "escaped_tags"));
        yield new Step<>(text -> new HTMLStripCharFilter(text, kept), false);
      }
      case "mapping" -> {
        NormalizeCharMap map = mappings(options);
        yield new Step<>(text -> new MappingCharFilter(map, text), true);
      }
      case "pattern_replace" -> {
        Pattern pattern = AnalysisOptions.pattern(options, options.requiredString("pattern"));
        String replacement = options.string("replacement", "");

        yield new Step<>(
            text ->
                new PatternReplaceCharFilter(
                    pattern, replacement, new LimitedCharFilter(text, replacement, pattern)),
            true);
      }
      default -> throw AnalysisOptions.unknown("char_filter", type);
    };
  }

  /** Reads rules such as {@code ph => f}. */
  private static NormalizeCharMap mappings(Options options) {
    options.required("mappings");
    NormalizeCharMap.Builder rules = new NormalizeCharMap.Builder();
    for (String rule : options.strings("mappings")) {
      int arrow = rule.lastIndexOf("=>");
      if (arrow < 0) {
        throw options.error("Invalid mapping rule: [" + rule + "]");
      }
      rules.add(
          AnalysisOptions.unescape(rule.substring(0, arrow).strip()),
          AnalysisOptions.unescape(rule.substring(arrow + 2).strip()));
    }
    return rules.build();
  }
}
