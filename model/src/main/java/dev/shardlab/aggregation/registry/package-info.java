/** Every aggregation by name, and the parser of {@code aggs}. No aggregation may touch it. */
@NullMarked
package dev.shardlab.aggregation.registry;

import org.jspecify.annotations.NullMarked;
