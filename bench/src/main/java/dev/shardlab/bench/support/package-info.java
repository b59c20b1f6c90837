/**
 * What the benchmarks share: requests to a server, generated indices, child JVMs and printed
 * tables.
 */
@NullMarked
package dev.shardlab.bench.support;

import org.jspecify.annotations.NullMarked;
