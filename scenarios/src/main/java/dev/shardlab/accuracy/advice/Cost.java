package dev.shardlab.accuracy.advice;

/**
 * What one search takes, on one layout.
 *
 * @param buckets that all shards together send to the coordinator, at every depth
 * @param bytes of those partial results, in Shardlab's wire format
 * @param millis of Shardlab's own work on one thread: good only for comparing two costs
 */
public record Cost(long buckets, long bytes, double millis) {}
