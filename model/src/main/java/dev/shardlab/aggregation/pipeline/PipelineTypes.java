package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.AggregationType;
import java.util.List;

/** The registry of this family: one line for each aggregation. */
public final class PipelineTypes {
  public static final List<AggregationType> ALL = List.of();

  private PipelineTypes() {}
}
