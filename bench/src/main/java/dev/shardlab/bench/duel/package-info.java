/**
 * Sends seeded random indices and requests to a real engine and to Shardlab, and reports where they
 * differ. It reaches Shardlab through the REST API alone.
 */
@NullMarked
package dev.shardlab.bench.duel;

import org.jspecify.annotations.NullMarked;
