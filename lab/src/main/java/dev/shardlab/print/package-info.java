/** Measurements as tables and sentences, for the terminal, the page and failed assertions. */
@NullMarked
package dev.shardlab.print;

import org.jspecify.annotations.NullMarked;
