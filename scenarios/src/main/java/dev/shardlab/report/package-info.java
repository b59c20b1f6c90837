/** Prints outcomes as tables for people or as JSON for programs. It computes nothing new. */
@NullMarked
package dev.shardlab.report;

import org.jspecify.annotations.NullMarked;
