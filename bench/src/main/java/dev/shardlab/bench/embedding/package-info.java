/** Times what a test suite waits for: starting a cluster, one test's requests, and a fork. */
@NullMarked
package dev.shardlab.bench.embedding;

import org.jspecify.annotations.NullMarked;
