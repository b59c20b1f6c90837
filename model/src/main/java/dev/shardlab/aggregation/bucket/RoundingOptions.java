package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.time.Durations;
import dev.shardlab.time.Interval;
import dev.shardlab.time.Rounding;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the interval and the offset of a date histogram, alone or as a composite's source. */
final class RoundingOptions {
  private RoundingOptions() {}

  static Rounding parse(Options options, Engine engine, @Nullable ZoneId zone) {
    long offsetMillis = offsetMillis(options);
    return new Rounding(
        interval(options, engine), Objects.requireNonNullElse(zone, ZoneOffset.UTC), offsetMillis);
  }

  private static Interval interval(Options options, Engine engine) {
    String calendar = options.string("calendar_interval");
    String fixed = options.string("fixed_interval");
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
      return new Interval.Fixed(millis(options, "fixed_interval", fixed));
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
    String text = options.requiredString("offset");
    long millis = millis(options, "offset", text.replaceFirst("^[+-]", ""));
    return text.startsWith("-") ? -millis : millis;
  }

  private static long millis(Options options, String name, String duration) {
    try {
      return Durations.parse(duration, name).toMillis();
    } catch (EngineException e) {
      throw options.error("failed to parse field [" + name + "]: " + e.reason()).causedBy(e);
    }
  }
}
