package dev.shardlab.query;

/** A shard's number, from 0, among the {@code count} shards that a search queries. */
public record ShardPosition(int number, int count) {}
