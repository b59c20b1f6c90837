/**
 * Reads requests as people copy them from Kibana's Console or from a blog. It only parses, and
 * never starts a shell. May touch only the input package.
 */
@NullMarked
package dev.shardlab.console;

import org.jspecify.annotations.NullMarked;
