/** Queries for exact values and patterns, and how each type of field answers them. */
@NullMarked
package dev.shardlab.query.term;

import org.jspecify.annotations.NullMarked;
