package dev.shardlab.aggregation;

/** Anything that a request may name under {@code aggs}. */
public sealed interface AggregationStep permits Aggregation, Pipeline {}
