/** Index settings and their validation. May touch only the engine, json and time packages. */
@NullMarked
package dev.shardlab.settings;

import org.jspecify.annotations.NullMarked;
