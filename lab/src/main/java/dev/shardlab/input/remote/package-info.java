/** Reads an index of a real cluster over HTTP. It sends only searches, and prints no secret. */
@NullMarked
package dev.shardlab.input.remote;

import org.jspecify.annotations.NullMarked;
