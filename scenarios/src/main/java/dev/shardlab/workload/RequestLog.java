package dev.shardlab.workload;

import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Options;
import dev.shardlab.rest.PreparedRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recorded requests, sent again with the gaps that they had. */
public record RequestLog(List<Entry> entries) implements Client.Schedule, Client.Content {
  /** A number of milliseconds that reaches March 1973 is counted from 1970. */
  private static final Duration EARLIEST_DATE = Duration.ofSeconds(100_000_000);

  /**
   * @param at from the earliest entry
   * @param date when it was sent, unless the log only counts milliseconds
   */
  public record Entry(
      Duration at,
      @Nullable Instant date,
      Place place,
      String method,
      String target,
      String body) {}

  /**
   * Reads a JSON object a line, with {@code at}, {@code method}, {@code path} and {@code body}.
   *
   * @param speed 2 halves every gap
   */
  public static RequestLog parse(TextFile file, double speed) {
    List<Entry> entries = new ArrayList<>();
    List<String> lines = file.text().lines().toList();
    for (int line = 0; line < lines.size(); line++) {
      Place place = new Place(file.name(), line + 1);
      if (!lines.get(line).isBlank()) {
        entries.add(
            Snippet.json(lines.get(line), place).read("request", options -> entry(options, place)));
      }
    }
    if (entries.isEmpty()) {
      throw Place.of(file.name()).error("there are no requests in it");
    }
    entries.sort(Comparator.comparing(Entry::at));
    Duration first = entries.get(0).at();
    return new RequestLog(
        entries.stream()
            .map(
                entry ->
                    new Entry(
                        faster(entry.at().minus(first), speed),
                        entry.date(),
                        entry.place(),
                        entry.method(),
                        entry.target(),
                        entry.body()))
            .toList());
  }

  /** Until just after the last request. */
  public Duration length() {
    return entries.get(entries.size() - 1).at().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
  }

  /** The same requests, sent at whatever time the cluster's clock shows. */
  public RequestLog undated() {
    return new RequestLog(
        entries.stream()
            .map(
                entry ->
                    new Entry(
                        entry.at(),
                        null,
                        entry.place(),
                        entry.method(),
                        entry.target(),
                        entry.body()))
            .toList());
  }

  @Override
  public @Nullable Instant date(int arrival) {
    return entries.get(arrival).date();
  }

  @Override
  public Stream<Duration> times(SplittableRandom random) {
    return entries.stream().map(Entry::at);
  }

  @Override
  public List<PreparedRequest> requests(Client.Arrival arrival) {
    Entry entry = entries.get(arrival.number());
    return List.of(arrival.read(entry.place(), entry.method(), entry.target(), entry.body()));
  }

  private static Entry entry(Options options, Place place) {
    String body =
        options.list("body").stream()
            .map(value -> value.isTextual() ? value.asText().stripTrailing() : value.toString())
            .collect(Collectors.joining("\n"));
    Duration at = time(options);
    return new Entry(
        at,
        options.required("at").isNumber() && at.compareTo(EARLIEST_DATE) < 0
            ? null
            : Instant.EPOCH.plus(at),
        place,
        options.string("method", "POST").toUpperCase(Locale.ROOT),
        options.requiredString("path"),
        body.isEmpty() ? body : body + "\n");
  }

  /** A date, or a number of milliseconds from any start. */
  private static Duration time(Options options) {
    if (options.required("at").isNumber()) {
      return Duration.ofMillis(options.required("at").asLong());
    }
    try {
      return Duration.between(Instant.EPOCH, Instant.parse(options.requiredString("at")));
    } catch (DateTimeParseException e) {
      throw options.invalid("at", "milliseconds, or a time such as 2026-02-04T09:30:00.250Z");
    }
  }

  private static Duration faster(Duration gap, double speed) {
    return Duration.ofNanos(Math.round((gap.toSeconds() * 1e9 + gap.toNanosPart()) / speed));
  }
}
