package dev.shardlab.aggregation.metric;

import dev.shardlab.format.ValueFormat;
import dev.shardlab.sketch.Distribution;

/** The partial of every metric that is read from a distribution. */
public record Spread(Distribution distribution, ValueFormat format) {}
