/**
 * How Kryo writes the messages between nodes, to send them to another JVM or to count their bytes
 * in a simulation.
 */
@NullMarked
package dev.shardlab.serialization;

import org.jspecify.annotations.NullMarked;
