/**
 * The query language. A parsed Query knows no mapping; on a shard it becomes a Plan, which
 * evaluates a segment at a time. May touch segments, mappings and scripts.
 */
@NullMarked
package dev.shardlab.query;

import org.jspecify.annotations.NullMarked;
