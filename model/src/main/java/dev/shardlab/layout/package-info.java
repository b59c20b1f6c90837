/**
 * Spreads an index's documents over imagined shards, for trials. Every shard of the real index can
 * work out its own part of that. May use segments, mappings and routing.
 */
@NullMarked
package dev.shardlab.layout;

import org.jspecify.annotations.NullMarked;
