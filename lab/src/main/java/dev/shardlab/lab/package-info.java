/**
 * Loads data into a cluster, asks it a question as the engine would and exactly, and compares the
 * two answers. Its results are data: it prints nothing.
 */
@NullMarked
package dev.shardlab.lab;

import org.jspecify.annotations.NullMarked;
