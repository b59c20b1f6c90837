/**
 * Ingest pipelines: their definitions, how they run, and {@code _simulate}. Which pipelines a write
 * gets is decided by the actors.
 */
@NullMarked
package dev.shardlab.ingest.pipeline;

import org.jspecify.annotations.NullMarked;
