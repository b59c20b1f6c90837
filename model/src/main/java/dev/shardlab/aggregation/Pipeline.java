package dev.shardlab.aggregation;

import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step that computes from finished results, on the coordinator. */
public sealed interface Pipeline extends AggregationStep {
  /** The paths that it reads. It runs after any pipeline beside it that they name. */
  List<String> bucketsPaths();

  /**
   * Refuses a place in the request where it cannot work.
   *
   * @param parent null at the top of the request
   * @param level the aggregations and pipelines beside it, itself included
   */
  void validate(String name, @Nullable Aggregation<?> parent, Aggregations level);

  /** Reads the aggregations beside it, and adds one result there. */
  non-sealed interface Sibling extends Pipeline {
    Result apply(Results beside, Reduction reduction);
  }

  /** Rewrites the buckets of the aggregation that holds it. */
  non-sealed interface Parent extends Pipeline {
    Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction);
  }
}
