/** JMH benchmarks of single stages, on generated web logs. */
@NullMarked
package dev.shardlab.bench.micro;

import org.jspecify.annotations.NullMarked;
