/** Queries that compute scores of their own, from scripts and from functions of fields. */
@NullMarked
package dev.shardlab.query.score;

import org.jspecify.annotations.NullMarked;
