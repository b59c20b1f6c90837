package dev.shardlab.aggregation.values;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.time.Durations;
import dev.shardlab.time.Interval;
import dev.shardlab.time.Rounding;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the interval and the offset of a date histogram, alone or as a composite's source. */
public final class RoundingOptions {
  private RoundingOptions() {}

  public static Rounding parse(Options options, Engine engine, @Nullable ZoneId zone) {
    long offsetMillis = offsetMillis(options);
    return new Rounding(
        interval(options, engine), Objects.requireNonNullElse(zone, ZoneOffset.UTC), offsetMillis);
  }

  /** The buckets that a date histogram with this body has, for an aggregation inside it. */
  public static Rounding ofHistogram(JsonNode body, Engine engine) {
    ObjectNode own = Json.object();
    Stream.of("calendar_interval", "fixed_interval", "interval", "offset", "time_zone")
        .filter(body::has)
        .forEach(name -> own.set(name, body.get(name)));
    return Options.read(
        "date_histogram",
        Options.X_CONTENT,
        own,
        options -> parse(options, engine, ValuesSource.zone(options)));
  }

  private static Interval interval(Options options, Engine engine) {
    String calendar = options.string("calendar_interval");
    Duration fixed =
        OptionValues.parsed(
            options, "fixed_interval", text -> Durations.parse(text, "fixed_interval"));
    JsonNode either = options.node("interval");
    if (either != null && !engine.has(BucketTraits.OLD_DATE_INTERVAL)) {
      throw options.error("unknown field [interval]: use [calendar_interval] or [fixed_interval]");
    }
    if (Stream.of(calendar, fixed, either).filter(Objects::nonNull).count() > 1) {
      throw options.error(
          "Cannot use more than one of [calendar_interval], [fixed_interval] and [interval]");
    }
    if (calendar != null) {
      Interval unit = Interval.Calendar.named(calendar);
      if (unit == null) {
        throw options.error(
            "The supplied interval [" + calendar + "] could not be parsed as a calendar interval.");
      }
      return unit;
    }
    if (fixed != null) {
      return new Interval.Fixed(fixed.toMillis());
    }
    if (either == null) {
      throw options.missing("Invalid interval specified, must be non-null and non-empty");
    }
    if (either.isNumber()) {
      if (either.asLong() < 1) {
        throw options.invalid("interval", "1 or greater");
      }
      return new Interval.Fixed(either.asLong());
    }
    Interval unit = Interval.Calendar.named(options.requiredString("interval"));
    return unit != null
        ? unit
        : new Interval.Fixed(Durations.parse(either.asText(), "interval").toMillis());
  }

  private static long offsetMillis(Options options) {
    JsonNode offset = options.node("offset");
    if (offset == null || offset.isNumber()) {
      return options.wholeNumber("offset", 0);
    }
    return Objects.requireNonNull(
        OptionValues.parsed(options, "offset", RoundingOptions::signedMillis));
  }

  private static long signedMillis(String duration) {
    long millis = Durations.parse(duration.replaceFirst("^[+-]", ""), "offset").toMillis();
    return duration.startsWith("-") ? -millis : millis;
  }
}
