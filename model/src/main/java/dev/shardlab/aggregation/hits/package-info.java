/** Aggregations that return documents. May touch the hits package. */
@NullMarked
package dev.shardlab.aggregation.hits;

import org.jspecify.annotations.NullMarked;
