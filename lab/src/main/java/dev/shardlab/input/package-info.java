/**
 * Turns the user's files into documents and a mapping, and says where a file is wrong. Knows
 * nothing of the cluster.
 */
@NullMarked
package dev.shardlab.input;

import org.jspecify.annotations.NullMarked;
