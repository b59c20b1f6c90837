package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.format.ByteSizes;
import dev.shardlab.ingest.IngestBudget;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.charfilter.HTMLStripCharFilter;

/** The processors that turn a string, or each of a list, into another value. */
final class StringProcessors {
  private StringProcessors() {}

  static IngestProcessor lowercase(ProcessorOptions options) {
    return each(options, (text, budget) -> text.toLowerCase(Locale.ROOT));
  }

  static IngestProcessor uppercase(ProcessorOptions options) {
    return each(options, (text, budget) -> text.toUpperCase(Locale.ROOT));
  }

  static IngestProcessor trim(ProcessorOptions options) {
    return each(options, (text, budget) -> text.trim());
  }

  static IngestProcessor bytes(ProcessorOptions options) {
    boolean takesFractions = options.engineHas(IngestTraits.ELASTIC_OPTIONS);
    return each(
        options,
        (text, budget) -> {
          String size = text.trim();
          if (size.contains(".") && !takesFractions) {
            throw EngineException.badRequest(
                "parse_exception",
                "Failed to parse bytes value ["
                    + text
                    + "]. Use non-fractional bytes values instead");
          }
          return size.equals("0") || size.equals("-1")
              ? Long.parseLong(size)
              : ByteSizes.parse(size, "Ingest Field");
        });
  }

  static IngestProcessor urlDecode(ProcessorOptions options) {
    return each(
        options,
        (text, budget) -> {
          try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
          } catch (IllegalArgumentException e) {
            throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
          }
        });
  }

  static IngestProcessor htmlStrip(ProcessorOptions options) {
    return each(
        options,
        (text, budget) -> {
          if (!text.contains("<") || !text.contains(">")) {
            return text;
          }
          StringWriter stripped = new StringWriter();
          try (Reader filter = new HTMLStripCharFilter(new StringReader(text))) {
            filter.transferTo(stripped);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return stripped.toString();
        });
  }

  static IngestProcessor gsub(ProcessorOptions options) {
    Pattern pattern = options.regex("pattern", options.string("pattern"));
    String replacement = options.string("replacement");
    long references = replacement.chars().filter(letter -> letter == '$').count();
    return each(
        options,
        (text, budget) ->
            budget.matching(
                text,
                metered -> {
                  try {
                    return pattern
                        .matcher(metered)
                        .replaceAll(
                            match -> {
                              budget.grow(
                                  replacement.length()
                                      + references * (match.end() - match.start()));
                              return replacement;
                            });
                  } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
                  }
                }));
  }

  private static IngestProcessor each(
      ProcessorOptions options, BiFunction<String, IngestBudget, Object> function) {
    SourceField field = SourceField.parse(options, "process it.");
    String target = options.string("target_field", field.path());
    return field.reading(
        Object.class,
        (document, value) -> {
          if (!(value instanceof List<?> list)) {
            String text = Objects.requireNonNull(document.get(field.path(), String.class, false));
            document.set(target, function.apply(text, document.budget()));
            return;
          }
          List<Object> results = new ArrayList<>();
          for (Object element : list) {
            if (!(element instanceof String text)) {
              throw EngineException.illegalArgument(
                  "value [%s] of type [%s] in list field [%s] cannot be cast to [java.lang.String]"
                      .formatted(
                          element,
                          element == null ? null : element.getClass().getName(),
                          field.path()));
            }
            results.add(function.apply(text, document.budget()));
          }
          document.set(target, results);
        });
  }
}
