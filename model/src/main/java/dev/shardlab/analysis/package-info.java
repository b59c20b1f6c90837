/**
 * Analyzers and normalizers by the engines' names, built from Lucene's parts at first use. May
 * touch only settings.
 */
@NullMarked
package dev.shardlab.analysis;

import org.jspecify.annotations.NullMarked;
