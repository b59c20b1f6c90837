/**
 * Traffic and faults against a simulated cluster, and their results. Every time here is modelled.
 * It knows nothing of scenario files or of printing.
 */
@NullMarked
package dev.shardlab.workload;

import org.jspecify.annotations.NullMarked;
