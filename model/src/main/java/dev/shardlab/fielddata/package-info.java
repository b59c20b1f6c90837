/**
 * What searches build from columns at first use, the cache that owns it, and the list of shortcuts
 * that use it. May touch columns and the memory package.
 */
@NullMarked
package dev.shardlab.fielddata;

import org.jspecify.annotations.NullMarked;
