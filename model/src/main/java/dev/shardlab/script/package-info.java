/**
 * Scripts as requests carry them, and the contexts in which they run: over documents, in pipelines
 * and in updates. The packages below hold the language, and know nothing of shards.
 */
@NullMarked
package dev.shardlab.script;

import org.jspecify.annotations.NullMarked;
