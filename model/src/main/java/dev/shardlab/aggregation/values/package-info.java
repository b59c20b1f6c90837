/**
 * Where an aggregation's values come from: a field, a script, and the value of {@code missing},
 * read a block at a time.
 */
@NullMarked
package dev.shardlab.aggregation.values;

import org.jspecify.annotations.NullMarked;
