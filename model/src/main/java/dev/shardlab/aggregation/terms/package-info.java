/**
 * Aggregations with a bucket for each term. Shards send only their best terms, which is where most
 * of the engines' mistakes come from.
 */
@NullMarked
package dev.shardlab.aggregation.terms;

import org.jspecify.annotations.NullMarked;
