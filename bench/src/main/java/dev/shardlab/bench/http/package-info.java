/** Timed requests to servers at a URL. */
@NullMarked
package dev.shardlab.bench.http;

import org.jspecify.annotations.NullMarked;
