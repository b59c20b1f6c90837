package dev.shardlab.query;

import dev.shardlab.mapping.FieldRead;
import java.util.stream.Stream;

/** {@code match_none}. */
public record MatchNone() implements Query {
  public static Query parse(Clause clause) {
    return clause.options(options -> new MatchNone());
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public Plan plan(ShardContext context) {
    return MatchAllOrNone.NONE;
  }
}
