/**
 * Finds why a number may surprise when the engine approximated nothing. It asks with ordinary
 * aggregations.
 */
@NullMarked
package dev.shardlab.cause;

import org.jspecify.annotations.NullMarked;
