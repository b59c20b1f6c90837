package dev.shardlab.query;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import java.util.stream.Stream;

/** {@code match_all}, and the query of a request that has none. */
public record MatchAll() implements Query {
  public static Query parse(Clause clause) {
    return EngineException.renamingPlain(
        Options.PARSING, () -> clause.options(options -> new MatchAll()));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public Plan plan(ShardContext context) {
    return MatchAllOrNone.ALL;
  }
}
