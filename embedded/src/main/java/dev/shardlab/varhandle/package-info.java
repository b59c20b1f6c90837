/** What the embedded jar gives Pekko in place of {@code sun.misc.Unsafe}. */
@NullMarked
package dev.shardlab.varhandle;

import org.jspecify.annotations.NullMarked;
