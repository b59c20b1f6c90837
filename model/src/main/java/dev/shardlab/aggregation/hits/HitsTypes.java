package dev.shardlab.aggregation.hits;

import dev.shardlab.aggregation.AggregationType;
import java.util.List;

/** The registry of this family: one line for each aggregation. */
public final class HitsTypes {
  public static final List<AggregationType> ALL =
      List.of(new AggregationType("top_hits", TopHits.class, TopHits::parse));

  private HitsTypes() {}
}
