/** The list of all queries. It sees every query package, and none of them may see it. */
@NullMarked
package dev.shardlab.query.registry;

import org.jspecify.annotations.NullMarked;
