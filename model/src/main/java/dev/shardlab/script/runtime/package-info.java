/**
 * What a compiled script is made of: typed nodes, variables, Java's arithmetic and conversions, and
 * the budget that bounds a run.
 */
@NullMarked
package dev.shardlab.script.runtime;

import org.jspecify.annotations.NullMarked;
