package dev.shardlab.aggregation;

/** Anything that a request may name under {@code aggs}. */
public sealed interface Step permits Aggregation, Pipeline {}
