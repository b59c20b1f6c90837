package dev.shardlab.query;

import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two options that every query has: {@code boost} and {@code _name}. */
public record BoostedOrNamed(Query query, float boost, @Nullable String name) implements Query {
  static Query of(Query query, Options options) {
    float boost = (float) options.number("boost", 1);
    if (!(boost >= 0 && Float.isFinite(boost))) {
      throw options.rejection(
          "[boost] must be a number that is not negative, found [" + boost + "]");
    }
    String name = options.string("_name");
    return boost == 1 && name == null ? query : new BoostedOrNamed(query, boost, name);
  }

  @Override
  public Stream<FieldRead> reads() {
    return query.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    Plan plan = BoostPlan.of(context.queries().plan(query), boost);
    if (name != null) {
      context.queries().name(name, query);
    }
    return plan;
  }

  @Override
  public Query rewrite(ShardContext context) {
    Query rewritten = query.rewrite(context);
    return rewritten instanceof MatchNone && name == null
        ? rewritten
        : new BoostedOrNamed(rewritten, boost, name);
  }

  @Override
  public List<Query> children() {
    return List.of(query);
  }
}
