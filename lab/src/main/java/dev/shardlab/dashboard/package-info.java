/**
 * What every reader of dashboards, logs and requests produces: panels with their searches, and the
 * ways to make each more accurate. It runs no search.
 */
@NullMarked
package dev.shardlab.dashboard;

import org.jspecify.annotations.NullMarked;
