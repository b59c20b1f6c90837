/**
 * Turns a syntax tree into nodes, resolving names and types once so that numbers are not boxed when
 * it runs.
 */
@NullMarked
package dev.shardlab.script.compiler;

import org.jspecify.annotations.NullMarked;
