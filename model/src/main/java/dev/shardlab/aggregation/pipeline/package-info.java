/** Aggregations that compute from finished results, on the coordinator. */
@NullMarked
package dev.shardlab.aggregation.pipeline;

import org.jspecify.annotations.NullMarked;
