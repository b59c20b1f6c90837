/** The aggregations that follow a join field: {@code children} and {@code parent}. */
@NullMarked
package dev.shardlab.aggregation.join;

import org.jspecify.annotations.NullMarked;
