/**
 * Bucket aggregations other than the terms family: filters, ranges, histograms, grids, nesting and
 * composites. Built on the aggregation framework.
 */
@NullMarked
package dev.shardlab.aggregation.bucket;

import org.jspecify.annotations.NullMarked;
