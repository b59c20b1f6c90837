/**
 * What the master knows (indices, aliases, templates, scripts, settings), the changes that can be
 * made to it, and how names are resolved against it. Immutable data and pure functions: no actors.
 */
@NullMarked
package dev.shardlab.metadata;

import org.jspecify.annotations.NullMarked;
