/**
 * Summaries of many values, each as an engine builds it, and their exact counterparts. Knows
 * nothing of documents or requests: it may touch only the engine package.
 */
@NullMarked
package dev.shardlab.sketch;

import org.jspecify.annotations.NullMarked;
