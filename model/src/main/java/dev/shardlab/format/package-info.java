/** How stored values are shown to users and read from them. May touch engine, time and geo. */
@NullMarked
package dev.shardlab.format;

import org.jspecify.annotations.NullMarked;
