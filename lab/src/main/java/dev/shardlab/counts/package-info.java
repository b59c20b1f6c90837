/**
 * Trials that draw each term's documents onto shards. They need only term counts, so their cost
 * does not grow with the documents.
 */
@NullMarked
package dev.shardlab.counts;

import org.jspecify.annotations.NullMarked;
