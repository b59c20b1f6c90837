/** Times Shardlab over HTTP beside real engines and DuckDB, and beside itself at another size. */
@NullMarked
package dev.shardlab.bench.race;

import org.jspecify.annotations.NullMarked;
