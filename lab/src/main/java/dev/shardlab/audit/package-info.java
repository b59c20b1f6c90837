/**
 * Measures the panels of dashboards and logs, and says for each why it is wrong and what to change.
 * Also what a change of cluster, an alert and the request cache make of a search.
 */
@NullMarked
package dev.shardlab.audit;

import org.jspecify.annotations.NullMarked;
