package dev.shardlab.advice;

/**
 * What one search takes, on one layout.
 *
 * @param buckets that all shards together send to the coordinator, at every depth
 * @param bytes of the shards' requests and results, in Shardlab's wire format
 * @param rounds between the coordinator and the shards
 * @param millis of Shardlab's own work on one thread: good only for comparing two costs
 */
public record Cost(long buckets, long bytes, int rounds, double millis) {}
