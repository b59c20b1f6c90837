/**
 * The {@code shardlab} command. Results go to standard output, progress and errors to standard
 * error, and only this package touches either.
 */
@NullMarked
package dev.shardlab.cli;

import org.jspecify.annotations.NullMarked;
