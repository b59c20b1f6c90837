/**
 * Reads scenario files and Console scripts into steps, and runs those in a lab. Steps return what
 * happened as data: this package prints nothing.
 */
@NullMarked
package dev.shardlab.scenario;

import org.jspecify.annotations.NullMarked;
