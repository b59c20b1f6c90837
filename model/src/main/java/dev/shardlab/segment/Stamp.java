package dev.shardlab.segment;

/**
 * What marks one write of a document: how many it has had, and its place in the shard's history.
 */
public record Stamp(long version, long seqNo, long primaryTerm) {}
