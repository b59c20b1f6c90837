/** Date formats, date math, durations and rounding. Reads no clock, and may touch only engine. */
@NullMarked
package dev.shardlab.time;

import org.jspecify.annotations.NullMarked;
