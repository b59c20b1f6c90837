/** The {@code scripted_metric} aggregation. */
@NullMarked
package dev.shardlab.aggregation.scripted;

import org.jspecify.annotations.NullMarked;
