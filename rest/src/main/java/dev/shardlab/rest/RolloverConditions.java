package dev.shardlab.rest;

import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ByteSizes;
import dev.shardlab.json.Options;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.time.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * When to roll over: if any maximum is reached and every minimum is, or if there is no condition.
 */
record RolloverConditions(List<Condition> all) {
  static final RolloverConditions NONE = new RolloverConditions(List.of());

  private static final List<String> MEASURES =
      List.of("age", "docs", "size", "primary_shard_docs", "primary_shard_size");

  /** The threshold is in milliseconds, documents or bytes. */
  record Condition(boolean maximum, String measure, long threshold) {
    /** As the response names it. */
    String label() {
      String shown =
          measure.endsWith("docs")
              ? String.valueOf(threshold)
              : measure.equals("age") ? printAge(threshold) : ByteSizes.print(threshold);
      return "[" + (maximum ? "max_" : "min_") + measure + ": " + shown + "]";
    }

    boolean isReached(long ageMillis, List<StoreStats> primaries) {
      LongStream values =
          primaries.stream()
              .mapToLong(
                  measure.endsWith("docs")
                      ? StoreStats::documents
                      : shard -> shard.segments() == 0 ? 0 : shard.bytes());
      long value =
          measure.equals("age")
              ? ageMillis
              : measure.startsWith("primary") ? values.max().orElse(0) : values.sum();
      return value >= threshold;
    }
  }

  static RolloverConditions read(Options options) {
    List<Condition> all = new ArrayList<>();
    for (String measure : MEASURES) {
      for (String name : List.of("max_" + measure, "min_" + measure)) {
        if (options.has(name)) {
          all.add(new Condition(name.startsWith("max"), measure, threshold(options, name)));
        }
      }
    }
    if (!all.isEmpty() && all.stream().noneMatch(Condition::maximum)) {
      throw EngineException.validation(
          "at least one max_* rollover condition must be set when using min_* conditions");
    }
    return new RolloverConditions(all);
  }

  boolean areMet(Predicate<Condition> reached) {
    return all.isEmpty()
        || (all.stream().filter(Condition::maximum).anyMatch(reached)
            && all.stream().filter(condition -> !condition.maximum()).allMatch(reached));
  }

  private static long threshold(Options options, String name) {
    if (name.endsWith("docs")) {
      return options.wholeNumber(name, 0);
    }
    String text = options.requiredString(name);
    return name.endsWith("age")
        ? Durations.parse(text, name).toMillis()
        : ByteSizes.parse(text, name);
  }

  private static String printAge(long millis) {
    for (String unit : List.of("d", "h", "m", "s")) {
      long length = Durations.parse("1" + unit, unit).toMillis();
      if (millis >= length) {
        return ByteSizes.inTenths(millis, length) + unit;
      }
    }
    return millis == 0 ? "0s" : millis + "ms";
  }
}
