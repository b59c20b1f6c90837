/**
 * Finds the cheapest setting that makes an answer right, and traces where a term's documents were
 * lost. It works by trials, and its results are data: it prints nothing.
 */
@NullMarked
package dev.shardlab.advice;

import org.jspecify.annotations.NullMarked;
