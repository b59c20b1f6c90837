/**
 * The arithmetic that Lens and TSVB do on an answer before they draw it. May touch only the input
 * package.
 */
@NullMarked
package dev.shardlab.dashboard.formula;

import org.jspecify.annotations.NullMarked;
