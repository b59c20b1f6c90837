/** Turns the text of a script into a tree. Depends on no other part of the language. */
@NullMarked
package dev.shardlab.script.syntax;

import org.jspecify.annotations.NullMarked;
