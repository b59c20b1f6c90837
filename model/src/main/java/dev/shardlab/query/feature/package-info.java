/**
 * Queries that score every document by one value: {@code distance_feature} and {@code
 * rank_feature}.
 */
@NullMarked
package dev.shardlab.query.feature;

import org.jspecify.annotations.NullMarked;
