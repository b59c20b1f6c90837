/**
 * Scripts as requests carry them, and the places where they run: over documents, in pipelines and
 * in updates. The language itself is in {@code painless}.
 */
@NullMarked
package dev.shardlab.script;

import org.jspecify.annotations.NullMarked;
