/**
 * The engines' REST API: turns requests into operations and their results into JSON. It has no
 * socket, runs on the caller's thread, and reaches the actors only through the cluster.
 */
@NullMarked
package dev.shardlab.rest;

import org.jspecify.annotations.NullMarked;
