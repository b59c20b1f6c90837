package dev.shardlab.memory;

import java.util.function.Supplier;

/**
 * Builds a structure in steps, so that a search can stop between two of them and a later search can
 * resume. It must therefore hold no state of the search that started it.
 *
 * @param size how many items, such as documents, the steps cover together
 */
public record IncrementalBuild<T>(int size, int itemsPerStep, Step step, Supplier<T> finish) {
  private static final int ITEMS_PER_BLOCK = 1024;

  /** Adds the items from {@code from} up to {@code to}. Steps come in order. */
  public interface Step {
    void add(int from, int to);
  }

  public static <T> IncrementalBuild<T> inBlocks(int size, Step step, Supplier<T> finish) {
    return new IncrementalBuild<>(size, ITEMS_PER_BLOCK, step, finish);
  }

  public static <T> IncrementalBuild<T> inOneStep(Supplier<T> finish) {
    return inBlocks(0, (from, to) -> {}, finish);
  }
}
