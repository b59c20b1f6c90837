/**
 * What queries become on a shard: bit set operations over columns, and their scores. Reads no JSON.
 */
@NullMarked
package dev.shardlab.query.plan;

import org.jspecify.annotations.NullMarked;
