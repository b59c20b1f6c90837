/**
 * The stages of every aggregation: parse on the coordinator, collect blocks on a shard, reduce the
 * partials, and finish into a result tree. The aggregations themselves are in the packages below.
 */
@NullMarked
package dev.shardlab.aggregation;

import org.jspecify.annotations.NullMarked;
