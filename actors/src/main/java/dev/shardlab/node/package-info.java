/**
 * A node's own actors: the node, the master while it runs here, and the open search contexts. They
 * know no coordinator, and use no thread or clock of their own.
 */
@NullMarked
package dev.shardlab.node;

import org.jspecify.annotations.NullMarked;
