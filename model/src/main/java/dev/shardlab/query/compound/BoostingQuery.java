package dev.shardlab.query.compound;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** {@code boosting}. */
public record BoostingQuery(Query positive, Query negative, float negativeBoost) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          float negativeBoost = (float) options.number("negative_boost", -1);
          if (!(negativeBoost >= 0)) {
            throw clause.error("requires [negative_boost] to be set to a positive value");
          }
          return new BoostingQuery(
              clause.query(options, "positive"), clause.query(options, "negative"), negativeBoost);
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(positive.reads(), negative.reads());
  }

  @Override
  public Plan plan(ShardContext context) {
    return new Demoting(
        context.queries().plan(positive), context.queries().plan(negative), negativeBoost);
  }

  @Override
  public Query rewrite(ShardContext context) {
    Query rewritten = positive.rewrite(context);
    return rewritten instanceof MatchNone
        ? rewritten
        : new BoostingQuery(rewritten, negative.rewrite(context), negativeBoost);
  }

  @Override
  public List<Query> children() {
    return List.of(positive, negative);
  }

  private record Demoting(Plan positive, Plan negative, float factor) implements Plan {
    @Override
    public FixedBitSet docs(ShardContext context, int segment) {
      return context.queries().docs(positive, segment);
    }

    @Override
    public Scored scored(ShardContext context, int segment, float boost) {
      Scored scored = positive.scored(context, segment, boost);
      FixedBitSet demoted = context.queries().docs(negative, segment);
      return Scored.computed(
          scored.docs(), doc -> scored.score(doc) * (demoted.get(doc) ? factor : 1));
    }

    @Override
    public List<Plan> positiveClauses() {
      return List.of(positive);
    }

    @Override
    public Plan unscored() {
      return positive.unscored();
    }
  }
}
