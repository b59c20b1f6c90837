package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.AggregationStep;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.bucket.GeoGrid;
import dev.shardlab.aggregation.terms.SignificantTerms;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.sketch.HyperLogLog;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Differences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The setting that decides how accurate one aggregation is.
 *
 * @param option where it stands among the aggregation's options, its own name last
 * @param size how many buckets a list shows, or 0 for a sketch
 */
record AccuracySetting(
    List<String> path, Outline outline, Kind kind, List<String> option, long current, int size) {
  private static final int DEFAULT_THRESHOLD = 3_000;
  private static final int HIGHEST_THRESHOLD = 40_000;
  private static final int DEFAULT_DIGITS = 3;
  private static final int MOST_DIGITS = 5;
  private static final long[] COMPRESSIONS = {
    20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1_000, 1_500, 2_000, 3_000, 5_000, 10_000
  };

  enum Kind {
    /** By descending count, or by key: a layout that is right stays right as shards send more. */
    BOUNDED_LIST,
    /** In any other order, where sending more can also spoil a lucky answer. */
    UNBOUNDED_LIST,
    DISTINCT,
    HDR,
    DIGEST;

    boolean isList() {
      return this == BOUNDED_LIST || this == UNBOUNDED_LIST;
    }

    /** Whether its shards merge into the very sketch that one shard would have made. */
    boolean ignoresLayout() {
      return this == DISTINCT || this == HDR;
    }
  }

  /** Every setting of a request, parents first. {@code parsed} supplies the engine's defaults. */
  static List<AccuracySetting> allOf(Question question, Aggregations parsed) {
    List<AccuracySetting> settings = new ArrayList<>();
    JsonNode body = question.body();
    Outline.byPath(question.outlines())
        .forEach(
            (path, outline) -> {
              AccuracySetting setting =
                  of(path, outline, SearchBodies.options(body, path, outline), step(parsed, path));
              if (setting != null) {
                settings.add(setting);
              }
            });
    return settings;
  }

  String name() {
    return option.get(option.size() - 1);
  }

  boolean isInside(AccuracySetting other) {
    return path.size() > other.path.size() && path.subList(0, other.path.size()).equals(other.path);
  }

  String label(long value) {
    return String.format(Locale.ROOT, "%s %,d", name(), value);
  }

  /** For a sketch. */
  long highest() {
    return Math.max(current, Arrays.stream(candidates(0)).max().orElseThrow());
  }

  /** Whether this is a sketch that the list is ordered by. */
  boolean decidesOrderOf(AccuracySetting list) {
    if (kind.isList() || !isInside(list)) {
      return false;
    }
    String route = String.join(">", path.subList(list.path.size(), path.size()));
    return list.outline.order().matches(Pattern.quote(route) + "([.\\[].*)?");
  }

  ObjectNode options(JsonNode body) {
    return SearchBodies.options(body, path, outline);
  }

  /** A copy of the search with this setting changed. */
  ObjectNode set(JsonNode body, long value) {
    ObjectNode copy = body.deepCopy();
    ObjectNode owner = options(copy);
    for (String key : option.subList(0, option.size() - 1)) {
      owner = owner.withObjectProperty(key);
    }
    owner.put(name(), Math.toIntExact(value));
    return copy;
  }

  /** The values worth trying, in ascending order. A list's last one covers all its terms. */
  long[] candidates(long terms) {
    return switch (kind) {
      case BOUNDED_LIST, UNBOUNDED_LIST ->
          LongStream.rangeClosed(size, Math.max(size, terms)).toArray();
      case DISTINCT ->
          // Thresholds between two of these give the same sketch.
          LongStream.rangeClosed(1, HIGHEST_THRESHOLD)
              .filter(
                  value ->
                      value == 1
                          || HyperLogLog.precisionFor(value) > HyperLogLog.precisionFor(value - 1))
              .toArray();
      case HDR -> LongStream.rangeClosed(0, MOST_DIGITS).toArray();
      case DIGEST -> COMPRESSIONS.clone();
    };
  }

  /** It is judged only inside buckets that are right, since it cannot mend the others. */
  boolean meets(AccuracyTarget target, List<Comparison> answer) {
    Differences differences =
        Comparisons.differencesAt(answer, path, row -> row.belongs() && row.count().isRight());
    return kind.isList() ? differences.isRight() : differences.worstError() <= target.tolerance();
  }

  /** Null for what a real cluster supports and Shardlab does not. */
  static @Nullable AggregationStep step(Aggregations level, List<String> path) {
    Aggregations.Named<?> named = level.find(path.get(0));
    AggregationStep step = named == null ? null : named.step();
    return path.size() > 1 && step instanceof Aggregation<?> parent
        ? step(parent.children(), path.subList(1, path.size()))
        : step;
  }

  private static @Nullable AccuracySetting of(
      List<String> path, Outline outline, JsonNode options, @Nullable AggregationStep step) {
    if (step instanceof Terms terms) {
      boolean bounded = terms.order().isByCountDescending() || terms.order().isByKey();
      return list(path, outline, bounded, terms.limits().shardSize(), terms.limits().size());
    }
    if (step instanceof SignificantTerms terms) {
      return list(path, outline, false, terms.limits().shardSize(), terms.limits().size());
    }
    if (step instanceof GeoGrid grid) {
      return list(path, outline, true, grid.shardSize(), grid.size());
    }
    return switch (outline.kind()) {
      case "cardinality" ->
          sketch(path, outline, options, Kind.DISTINCT, "precision_threshold", DEFAULT_THRESHOLD);
      case "percentiles", "percentile_ranks" ->
          options.has("hdr")
              ? sketch(
                  path,
                  outline,
                  options,
                  Kind.HDR,
                  "hdr/number_of_significant_value_digits",
                  DEFAULT_DIGITS)
              : sketch(path, outline, options, Kind.DIGEST, "tdigest/compression", 100);
      case "boxplot" -> sketch(path, outline, options, Kind.DIGEST, "compression", 100);
      case "median_absolute_deviation" ->
          sketch(path, outline, options, Kind.DIGEST, "compression", 1_000);
      default -> null;
    };
  }

  private static AccuracySetting list(
      List<String> path, Outline outline, boolean bounded, int shardSize, int size) {
    Kind kind = bounded ? Kind.BOUNDED_LIST : Kind.UNBOUNDED_LIST;
    return new AccuracySetting(path, outline, kind, List.of("shard_size"), shardSize, size);
  }

  private static AccuracySetting sketch(
      List<String> path,
      Outline outline,
      JsonNode options,
      Kind kind,
      String pointer,
      long fallback) {
    long current = options.at("/" + pointer).asLong(fallback);
    return new AccuracySetting(path, outline, kind, List.of(pointer.split("/", -1)), current, 0);
  }
}
