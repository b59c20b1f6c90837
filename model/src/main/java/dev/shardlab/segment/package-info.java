/**
 * A shard's documents: the write buffer, immutable segments of columns, and the snapshots that
 * searches read. Knows nothing of queries or aggregations.
 */
@NullMarked
package dev.shardlab.segment;

import org.jspecify.annotations.NullMarked;
