/**
 * Finds the searches in whatever file people have: scripts, inspectors' output, slow logs, HAR
 * files and exports. It runs none.
 */
@NullMarked
package dev.shardlab.requests;

import org.jspecify.annotations.NullMarked;
