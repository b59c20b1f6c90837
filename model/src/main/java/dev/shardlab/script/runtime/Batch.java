package dev.shardlab.script.runtime;

/**
 * Gives an expression's values for many documents at once: a whole number as itself, a boolean as 0
 * or 1, and a fraction as the bits of a double. It has no effects, so if it throws, the documents
 * can be run one by one to find the first that fails.
 */
@FunctionalInterface
public interface Batch {
  void read(int[] docs, int count, long[] into);

  /** A node that can also be read in batches. */
  interface Source extends ScriptNode, Batch {}
}
