package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.ingest.TemplatedValue;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.Zones;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;

/** {@code date} and {@code date_index_name}. */
final class DateProcessors {
  private static final String OUTPUT_FORMAT = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX";

  /** Named formats are in lower case with underscores, or are single words. */
  private static final Pattern NAMED_OR_WITH_YEAR = Pattern.compile("[a-z_0-9]{4,}|.*[yuY].*");

  /** How to read a date. Zone and locale may be templates. */
  private record Reader(List<String> formats, TemplatedValue zone, TemplatedValue locale) {
    static Reader parse(ProcessorOptions options, List<String> formats) {
      return new Reader(
          formats,
          TemplatedValue.parse(options.string("timezone", "UTC")),
          TemplatedValue.parse(options.string("locale", DateFormat.DEFAULT_LOCALE)));
    }

    ZonedDateTime read(IngestDocument document, String field) {
      String text = String.valueOf(document.get(field));
      EngineException first = null;
      for (String format : formats) {
        try {
          ZoneId in = Zones.parse(zone.text(document));
          return instant(text, format, in, document).atZone(in);
        } catch (EngineException e) {
          first = first == null ? e : first;
        } catch (NumberFormatException | DateTimeException e) {
          first = first == null ? EngineException.notANumber(text) : first;
        }
      }
      EngineException error =
          EngineException.illegalArgument("unable to parse date [" + text + "]");
      throw first == null ? error : error.causedBy(first);
    }

    private Instant instant(String text, String format, ZoneId in, IngestDocument document) {
      return switch (format) {
        case "ISO8601" -> DateFormat.of("iso8601").parse(text, in, false);
        case "UNIX" -> Instant.ofEpochMilli((long) (Double.parseDouble(text) * 1000));
        case "UNIX_MS" -> Instant.ofEpochMilli(Long.parseLong(text));
        case "TAI64N" -> tai64n(text.startsWith("@") ? text.substring(1) : text);
        default -> {
          String named = locale.text(document);
          String language = named.equalsIgnoreCase("ENGLISH") ? "en" : named.replace('_', '-');
          // A date without a year is in the present one.
          yield NAMED_OR_WITH_YEAR.matcher(format).matches()
              ? DateFormat.of(format, language, false).parse(text, in, false)
              : DateFormat.of("uuuu " + format, language, false)
                  .parse(document.timestamp().getYear() + " " + text, in, false);
        }
      };
    }

    /**
     * Sixteen hex digits of seconds and eight of nanoseconds. Its time is ten seconds ahead of UTC.
     */
    private static Instant tai64n(String text) {
      if (text.length() < 24) {
        throw EngineException.notANumber(text);
      }
      return Instant.ofEpochSecond(
              Long.parseLong(text.substring(1, 16), 16) - 10,
              Long.parseLong(text.substring(16, 24), 16))
          .truncatedTo(ChronoUnit.MILLIS);
    }
  }

  private DateProcessors() {}

  static IngestProcessor date(ProcessorOptions options) {
    String field = options.string("field");
    String target = options.string("target_field", "@timestamp");
    Reader reader = Reader.parse(options, options.strings("formats"));
    String pattern = options.string("output_format", OUTPUT_FORMAT);
    DateFormat output;
    try {
      output = DateFormat.of(pattern);
    } catch (EngineException e) {
      throw EngineException.illegalArgument("invalid output format [" + pattern + "]").causedBy(e);
    }
    return document -> {
      ZonedDateTime time = reader.read(document, field);
      document.set(target, output.print(time.toInstant(), time.getZone()));
    };
  }

  /** Leaves date math in {@code _index}, as the engines do. */
  static IngestProcessor indexName(ProcessorOptions options) {
    List<String> formats = options.optionalStrings("date_formats");
    Reader reader =
        Reader.parse(options, formats.isEmpty() ? List.of("yyyy-MM-dd'T'HH:mm:ss.SSSXX") : formats);
    String field = options.string("field");
    TemplatedValue prefix = TemplatedValue.parse(options.string("index_name_prefix", ""));
    TemplatedValue rounding = options.template("date_rounding");
    TemplatedValue format = TemplatedValue.parse(options.string("index_name_format", "yyyy-MM-dd"));
    return document -> {
      ZonedDateTime time = reader.read(document, field);
      String pattern = format.text(document);
      String day = DateFormat.of(pattern).print(time.toInstant(), time.getZone());
      document.set(
          "_index",
          "<%s{%s||/%s{%s|%s}}>"
              .formatted(
                  prefix.text(document), day, rounding.text(document), pattern, time.getZone()));
    };
  }
}
