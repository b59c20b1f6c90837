package dev.shardlab.advice;

import dev.shardlab.question.Outline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one term's documents went, in one layout.
 *
 * @param path the names that lead to the aggregation, its own last
 * @param within the keys of the buckets that it lies in, outermost first
 * @param trueRank from 1, or 0 if the truth has it nowhere in its order
 * @param reportedRank from 1, or 0 if the answer lacks it
 */
public record TermExplanation(
    List<String> path,
    Outline outline,
    List<String> within,
    String key,
    int size,
    int shardSize,
    int trueRank,
    int reportedRank,
    List<Shard> shards) {

  /**
   * @param count the shard's documents with the term
   * @param rank the term's place in the shard's own order, from 1; or 0 if it has none, or lies
   *     beyond those that a real shard listed
   * @param terms how many terms the shard has, or null if a real shard did not list them all
   * @param cut the count of the last term that the shard sent, or null if it sent them all
   * @param sent how many of the term's documents the shard reported
   */
  public record Shard(
      String index,
      int shard,
      long count,
      int rank,
      @Nullable Integer terms,
      @Nullable Long cut,
      long sent) {
    public long lost() {
      return count - sent;
    }
  }

  public long trueCount() {
    return shards.stream().mapToLong(Shard::count).sum();
  }

  /** The count that reaches the coordinator, and the answer if the term makes it there. */
  public long sentCount() {
    return shards.stream().mapToLong(Shard::sent).sum();
  }

  /**
   * The term's worst rank: with this {@code shard_size}, no shard of this layout cuts it. 0 if
   * unknown.
   */
  public int worstRank() {
    return shards.stream().anyMatch(shard -> shard.count() > 0 && shard.rank() == 0)
        ? 0
        : shards.stream().mapToInt(Shard::rank).max().orElse(0);
  }
}
