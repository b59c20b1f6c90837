/**
 * The transport that every message between nodes passes, calls and their replies, and the actor
 * system that runs them. It does not know what the messages mean.
 */
@NullMarked
package dev.shardlab.network;

import org.jspecify.annotations.NullMarked;
