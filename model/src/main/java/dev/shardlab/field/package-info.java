/**
 * What the rest of the code may ask of a field type, and what a type answers with. Knows columns,
 * and nothing of mappings, segments or plans.
 */
@NullMarked
package dev.shardlab.field;

import org.jspecify.annotations.NullMarked;
