/**
 * The engines that can be imitated, every way in which they differ, and their errors. Depends on
 * nothing else.
 */
@NullMarked
package dev.shardlab.engine;

import org.jspecify.annotations.NullMarked;
