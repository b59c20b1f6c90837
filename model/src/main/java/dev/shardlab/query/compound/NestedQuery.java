package dev.shardlab.query.compound;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.NestedPlan;
import dev.shardlab.query.plan.Uniform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code nested}.
 *
 * @param innerHits as it was written: hits are not this package's business
 */
public record NestedQuery(
    String path,
    Query query,
    NestedPlan.ScoreMode scoreMode,
    boolean ignoreUnmapped,
    @Nullable JsonNode innerHits)
    implements Query {

  public static Query parse(Clause clause) {
    return clause.options(
        options ->
            new NestedQuery(
                options.requiredString("path"),
                clause.query(options, "query"),
                options.choice("score_mode", NestedPlan.ScoreMode.AVG),
                options.flag("ignore_unmapped", false),
                options.node("inner_hits")));
  }

  @Override
  public Plan plan(ShardContext context) {
    Mapping mapping = context.snapshot().mapping();
    if (mapping.isNested(path)) {
      return new NestedPlan(path, context.plan(query), scoreMode);
    }
    if (mapping.object(path) != null) {
      throw EngineException.illegalArgument(
          "[nested] nested object under path [" + path + "] is not of nested type");
    }
    if (!ignoreUnmapped) {
      throw EngineException.illegalArgument(
          "[nested] failed to find nested object under path [" + path + "]");
    }
    return Uniform.NONE;
  }

  @Override
  public Query rewrite(ShardContext context) {
    return new NestedQuery(path, query.rewrite(context), scoreMode, ignoreUnmapped, innerHits);
  }

  @Override
  public List<Query> children() {
    return List.of(query);
  }
}
