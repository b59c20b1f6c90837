package dev.shardlab.hits.highlight;

import dev.shardlab.analysis.AnalyzedText.TokenSpan;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/**
 * A part of one value, with the tokens to highlight.
 *
 * @param base where the value starts among all of the field's values
 */
record Passage(String value, int base, int start, int end, List<TokenSpan> matches) {
  // Lucene's constants for scoring passages, in which 87 characters are a typical sentence.
  private static final double K1 = 1.2;
  private static final double B = 0.75;
  private static final double PIVOT = 87;

  /** BM25 with passages for documents, and a little more for coming early. */
  double score(int textLength, Map<BytesRef, Long> countsInText) {
    double passages = 1 + textLength / PIVOT;
    double saturation = K1 * (1 - B + B * (end - start) / PIVOT);
    double sum = 0;
    for (Map.Entry<BytesRef, Long> term : counts(matches.stream()).entrySet()) {
      double rarity =
          Math.log(1 + (passages + 0.5) / (countsInText.getOrDefault(term.getKey(), 1L) + 0.5));
      sum += rarity * term.getValue() / (term.getValue() + saturation);
    }
    return sum * (1 + 1 / Math.log(PIVOT + base + start));
  }

  static Map<BytesRef, Long> counts(Stream<TokenSpan> matches) {
    return matches.collect(Collectors.groupingBy(TokenSpan::term, Collectors.counting()));
  }

  String format(Highlight options) {
    StringBuilder text = new StringBuilder();
    int written = start;
    for (TokenSpan token : matches) {
      text.append(encode(written, token.start(), options)).append(options.preTag());
      written = Math.min(token.end(), end);
      text.append(encode(token.start(), written, options)).append(options.postTag());
    }
    return text.append(encode(written, end, options)).toString().trim();
  }

  private String encode(int from, int to, Highlight options) {
    String text = value.substring(from, to);
    if (!options.escapesHtml()) {
      return text;
    }
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#x27;")
        .replace("/", "&#x2F;");
  }
}
