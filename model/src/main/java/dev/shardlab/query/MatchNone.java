package dev.shardlab.query;

import dev.shardlab.query.plan.Uniform;

/** {@code match_none}. */
public record MatchNone() implements Query {
  static Query parse(Clause clause) {
    return clause.options(options -> new MatchNone());
  }

  @Override
  public Plan plan(ShardContext context) {
    return Uniform.NONE;
  }
}
