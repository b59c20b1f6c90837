/**
 * Aggregations that turn a bucket's values into numbers. May touch the framework and the sketches.
 */
@NullMarked
package dev.shardlab.aggregation.metric;

import org.jspecify.annotations.NullMarked;
