/** Many clients, good and bad, against a server with a small heap. May touch any package. */
@NullMarked
package dev.shardlab.bench.soak;

import org.jspecify.annotations.NullMarked;
