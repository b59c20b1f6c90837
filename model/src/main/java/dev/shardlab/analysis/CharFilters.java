package dev.shardlab.analysis;

import dev.shardlab.analysis.Chain.Step;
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
        Set<String> kept = Set.copyOf(Words.list(options, "escaped_tags"));
        yield new Step<>(text -> new HTMLStripCharFilter(text, kept), false);
      }
      case "mapping" -> {
        NormalizeCharMap.Builder rules = new NormalizeCharMap.Builder();
        options.required("mappings");
        Words.rules(options, "mappings").forEach(rule -> rules.add(rule.from(), rule.to()));
        NormalizeCharMap map = rules.build();
        yield new Step<>(text -> new MappingCharFilter(map, text), true);
      }
      case "pattern_replace" -> {
        Pattern pattern = Words.pattern(options, options.requiredString("pattern"));
        String replacement = options.string("replacement", "");
        yield new Step<>(
            text ->
                new PatternReplaceCharFilter(
                    pattern,
                    replacement,
                    new BoundedText(
                        text,
                        (allowance, whole) -> allowance.rehearse(pattern, replacement, whole))),
            true);
      }
      default -> throw Words.unknown("char_filter", type);
    };
  }
}
