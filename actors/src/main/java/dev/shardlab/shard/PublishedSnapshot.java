package dev.shardlab.shard;

import dev.shardlab.segment.Snapshot;

/** What searches of a shard's copy see from now on. */
public record PublishedSnapshot(ShardId shard, Snapshot snapshot, boolean primary) {}
