/**
 * The finished answer as a tree, which pipelines rewrite, responses print and experiments compare.
 * It never leaves the coordinator.
 */
@NullMarked
package dev.shardlab.aggregation.result;

import org.jspecify.annotations.NullMarked;
