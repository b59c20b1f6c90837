package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Pipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline that reads the buckets of its histogram as a series. */
interface HistogramPipeline extends Pipeline.Parent {
  Input input();

  /** Whether the histogram must keep its empty buckets. */
  default boolean needsEveryBucket() {
    return true;
  }

  @Override
  default List<String> bucketsPaths() {
    return List.of(input().path().text());
  }

  @Override
  default void validate(String name, @Nullable Aggregation<?> parent, Aggregations level) {
    PipelineChecks.requireSeries(input().type(), name, parent, needsEveryBucket());
    input().path().validate(level);
  }
}
