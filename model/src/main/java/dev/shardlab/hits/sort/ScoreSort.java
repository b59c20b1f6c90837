package dev.shardlab.hits.sort;

import dev.shardlab.query.ShardContext;

/** {@code _score}. */
public record ScoreSort(boolean descending) implements SortKey {
  @Override
  public Keys bind(ShardContext context) {
    return new RealKeys() {
      @Override
      public double real(int segment, int doc) {
        return context.score(segment, doc);
      }

      @Override
      public boolean areFloats() {
        return true;
      }

      @Override
      public boolean followDocOrder(int segment) {
        return context.scored(segment).isConstant();
      }
    };
  }
}
