/**
 * The field types, one to a file. Only their registry is public, so no other package can ask which
 * type it has.
 */
@NullMarked
package dev.shardlab.field.types;

import org.jspecify.annotations.NullMarked;
