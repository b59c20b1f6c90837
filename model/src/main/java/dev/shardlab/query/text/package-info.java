/**
 * Queries that analyse their text. Lucene parses and builds them, and LucenePlans turns the outcome
 * into plans.
 */
@NullMarked
package dev.shardlab.query.text;

import org.jspecify.annotations.NullMarked;
