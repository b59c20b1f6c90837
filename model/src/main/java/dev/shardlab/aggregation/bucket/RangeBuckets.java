package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the four aggregations with a list of {@code ranges} share. A key is a range's position. */
interface RangeBuckets extends Aggregation<Labelled<List<RangeBuckets.Label>>> {
  /** A range's name, and its ends as the answer shows them. */
  record Label(String key, ObjectNode ends) {}

  /** The prefix that {@code typed_keys} gives it. */
  String type();

  boolean keyed();

  @Override
  default Labelled<List<Label>> reduce(List<Labelled<List<Label>>> partials, Reduction reduction) {
    Supplier<Labelled<List<Label>>> merge =
        () ->
            Labelled.merge(
                partials, parts -> KeyedBuckets.mergeFixed(parts, children(), reduction));
    // Without the field, the engines make up the children as they do in a histogram's gap.
    return partials.stream().anyMatch(Labelled::mapped) ? merge.get() : reduction.inGap(merge);
  }

  @Override
  default Result finish(Labelled<List<Label>> reduced, Reduction reduction) {
    reduction.countBuckets(reduced.labels().size());
    List<Bucket> buckets = new ArrayList<>();
    boolean listed = !reduction.isInGap() || isListedInGaps(reduction.engine());
    for (Label label : listed ? reduced.labels() : List.<Label>of()) {
      int position = buckets.size();
      ObjectNode fields =
          keyed() ? label.ends : Json.object().put("key", label.key).setAll(label.ends);
      Supplier<Results> finish =
          () -> children().finish(reduced.buckets().childrenOf(position), reduction);
      Results below = reduced.mapped() ? finish.get() : reduction.inGap(finish);
      buckets.add(
          new Bucket(label.key, label.key, reduced.buckets().docCountOf(position), fields, below));
    }
    return new Result.Buckets(type(), Json.object(), buckets, keyed());
  }

  /** Whether the ranges show in a bucket that only fills a histogram's gap. */
  default boolean isListedInGaps(Engine engine) {
    return true;
  }

  static <R> List<R> parseRanges(Options options, Function<Options, R> reader) {
    return parseRanges(options, Options.X_CONTENT, reader);
  }

  static <R> List<R> parseRanges(Options options, String errorType, Function<Options, R> reader) {
    List<R> ranges =
        options.list("ranges").stream()
            .map(range -> options.parsing(() -> Options.read("ranges", errorType, range, reader)))
            .toList();
    if (ranges.isEmpty()) {
      throw options.missing("No [ranges] specified");
    }
    return ranges;
  }
}
