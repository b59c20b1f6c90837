/**
 * The one seam that every message between nodes passes, and the shape of a call and its reply.
 * Knows nothing of what the messages mean.
 */
@NullMarked
package dev.shardlab.network;

import org.jspecify.annotations.NullMarked;
