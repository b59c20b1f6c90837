/**
 * A search request from its JSON to its response: what each shard does, and how their results
 * merge. Pure functions, which the actors call.
 */
@NullMarked
package dev.shardlab.search;

import org.jspecify.annotations.NullMarked;
