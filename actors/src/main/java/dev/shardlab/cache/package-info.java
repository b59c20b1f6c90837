/**
 * A node's two caches, which admit and evict by the engines' rules. They stand in front of the
 * shards, and are the only places where an answer is remembered.
 */
@NullMarked
package dev.shardlab.cache;

import org.jspecify.annotations.NullMarked;
