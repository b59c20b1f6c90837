package dev.shardlab.aggregation.metric;

import dev.shardlab.format.ValueFormat;
import dev.shardlab.sketch.Quantiles;

/** The partial of every metric that is read from a distribution. */
public record Spread(Quantiles distribution, ValueFormat format) {}
