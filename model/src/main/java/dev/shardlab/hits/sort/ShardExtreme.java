package dev.shardlab.hits.sort;

/**
 * The value of a shard that comes first in a sort by a field.
 *
 * @param type the engines order shards by their extremes only if all have one type
 */
public record ShardExtreme(SortValue value, String type) {}
