/**
 * The bytes of what travels between nodes, by Kryo. Nothing on the path of a one-node cluster loads
 * it.
 */
@NullMarked
package dev.shardlab.wire;

import org.jspecify.annotations.NullMarked;
