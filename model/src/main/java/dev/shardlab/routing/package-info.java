/** Which shard a document goes to, bit for bit as in the engines. May touch only settings. */
@NullMarked
package dev.shardlab.routing;

import org.jspecify.annotations.NullMarked;
