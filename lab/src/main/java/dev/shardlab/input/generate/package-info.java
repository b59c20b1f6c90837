/** Made-up data from a seed, for trying things without a file. May touch only the input package. */
@NullMarked
package dev.shardlab.input.generate;

import org.jspecify.annotations.NullMarked;
