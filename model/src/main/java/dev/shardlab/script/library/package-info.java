/**
 * Every method that a script can call, listed by name. Nothing is found by reflection, so what is
 * not listed here is out of a script's reach.
 */
@NullMarked
package dev.shardlab.script.library;

import org.jspecify.annotations.NullMarked;
