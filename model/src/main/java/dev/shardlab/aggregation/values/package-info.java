/**
 * Where an aggregation's values come from: a field, a script, and a stand-in for missing ones, read
 * a block at a time.
 */
@NullMarked
package dev.shardlab.aggregation.values;

import org.jspecify.annotations.NullMarked;
