package dev.shardlab.shard;

/** The copy of a shard on one node. */
public record CopyId(ShardId shard, int node) {}
