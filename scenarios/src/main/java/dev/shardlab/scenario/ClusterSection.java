package dev.shardlab.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardlab.cache.CacheSizes;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Options;
import dev.shardlab.simulation.SimulationOptions;
import dev.shardlab.time.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;

/** Reads {@code cluster}, of a scenario or of a workload. */
final class ClusterSection {
  /** Where the generated web logs end, so that they are current. */
  private static final Instant USUAL_START = Instant.parse("2026-02-04T00:00:00Z");

  static final Duration LONGEST_TIME = Duration.ofDays(365);

  private ClusterSection() {}

  /** What the section leaves out, or all if there is none, is as in {@code base}. */
  static ClusterOptions read(Snippet section, ClusterOptions base) {
    return section.node().isMissingNode()
        ? base
        : section.read("cluster", options -> read(options, base));
  }

  /** The same cluster under virtual time. */
  static ClusterOptions simulated(ClusterOptions cluster) {
    return cluster.simulation() != null
        ? cluster
        : cluster
            .simulated(SimulationOptions.defaults())
            .withClock(Clock.fixed(USUAL_START, ZoneOffset.UTC));
  }

  static boolean givesStart(Snippet section) {
    return section.node().path("simulation").has("start");
  }

  static ClusterOptions startingAt(Optional<Instant> start, ClusterOptions cluster) {
    return start
        .map(instant -> cluster.withClock(Clock.fixed(instant, ZoneOffset.UTC)))
        .orElse(cluster);
  }

  /** A length of modelled time, such as {@code 30s}. */
  static Duration time(Options options, String name, Duration fallback) {
    String text = options.string(name);
    return text == null ? fallback : time(text, name);
  }

  static Duration time(String text, String name) {
    Duration time = Durations.parse(text, name);
    if (time.isNegative() || time.compareTo(LONGEST_TIME) > 0) {
      throw EngineException.illegalArgument("[" + name + "] must be from 0s to 365d, not " + text);
    }
    return time;
  }

  private static ClusterOptions read(Options options, ClusterOptions base) {
    ClusterOptions cluster =
        base.withEngine(options.choice("engine", base.engine()))
            .withNodes(options.integer("nodes", base.nodes()))
            .withCores(options.integer("cores", base.cores()))
            .withSeed(options.wholeNumber("seed", base.seed()))
            .withCaches(
                new CacheSizes(
                    options.wholeNumber("request_cache_bytes", base.caches().requestBytes()),
                    options.wholeNumber("query_cache_bytes", base.caches().queryBytes())));
    return requireNonNullElse(
        options.object("simulation", hardware -> simulation(hardware, simulated(cluster))),
        cluster);
  }

  private static ClusterOptions simulation(Options options, ClusterOptions base) {
    SimulationOptions usual = requireNonNull(base.simulation());
    Duration patience = time(options, "patience", base.patience());
    if (patience.toMillis() < 1 || patience.compareTo(Duration.ofDays(1)) > 0) {
      throw options.invalid("patience", "a time from 1ms to 1d");
    }
    return base.withClock(Clock.fixed(start(options, base.clock().instant()), ZoneOffset.UTC))
        .withPatience(patience)
        .simulated(
            usual
                .withLatency(time(options, "latency", usual.latency()))
                .withBandwidth(options.wholeNumber("bandwidth", usual.bandwidth()))
                .withSearchQueue(options.integer("search_queue", usual.searchQueue()))
                .withDetection(time(options, "detection", usual.detection())));
  }

  private static Instant start(Options options, Instant fallback) {
    String text = options.string("start", fallback.toString());
    return Instant.ofEpochMilli(
        new ValueFormat.Date("strict_date_optional_time", ZoneOffset.UTC, false)
            .parseLong(text, false, fallback::toEpochMilli));
  }
}
