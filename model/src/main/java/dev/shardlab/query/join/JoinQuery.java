package dev.shardlab.query.join;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.InnerHitsQuery;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.NestedPlan.ScoreMode;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code has_child} and {@code has_parent}.
 *
 * @param type the relation of the documents that must match {@code query}
 * @param ofChildren whether those are the children
 */
public record JoinQuery(
    String type,
    boolean ofChildren,
    Query query,
    ScoreMode scoreMode,
    int fewest,
    int most,
    boolean ignoreUnmapped,
    @Nullable JsonNode innerHits)
    implements InnerHitsQuery {
  public static Query parseHasChild(Clause clause) {
    return clause.options(
        options -> {
          ScoreMode mode = options.choice("score_mode", ScoreMode.NONE);
          int fewest = options.integer("min_children", 1);
          int most = options.integer("max_children", Integer.MAX_VALUE);
          if (fewest
              < (clause.context().engine().has(QueryTraits.MIN_CHILDREN_MAY_BE_ZERO) ? 0 : 1)) {
            throw EngineException.illegalArgument(
                "[has_child] requires positive 'min_children' field");
          }
          if (most < fewest) {
            throw EngineException.illegalArgument(
                "[has_child] 'max_children' is less than 'min_children'");
          }
          return read(clause, options, true, mode, fewest, most);
        });
  }

  public static Query parseHasParent(Clause clause) {
    return clause.options(
        options ->
            read(
                clause,
                options,
                false,
                options.flag("score", false) ? ScoreMode.MAX : ScoreMode.NONE,
                1,
                Integer.MAX_VALUE));
  }

  private static Query read(
      Clause clause, Options options, boolean ofChildren, ScoreMode mode, int fewest, int most) {
    boolean ignoreUnmapped = options.flag("ignore_unmapped", false);
    JsonNode innerHits = options.node("inner_hits");
    Query query = clause.parser().apply(options.required("query"));
    String type = options.requiredString(ofChildren ? "type" : "parent_type");
    return new JoinQuery(type, ofChildren, query, mode, fewest, most, ignoreUnmapped, innerHits);
  }

  @Override
  public Plan plan(ShardContext context) {
    Join join = join(context);
    return join == null
        ? Join.unmapped(
            context,
            ignoreUnmapped,
            ofChildren ? "has_child" : "has_parent",
            "[" + type + "] as a " + (ofChildren ? "child" : "parent"))
        : new JoinPlan(join, query, scoreMode, fewest, most, context);
  }

  @Override
  public Query rewrite(ShardContext context) {
    return new JoinQuery(
        type,
        ofChildren,
        query.rewrite(context),
        scoreMode,
        fewest,
        most,
        ignoreUnmapped,
        innerHits);
  }

  @Override
  public Stream<FieldRead> reads() {
    return query.reads();
  }

  @Override
  public String innerHitsName() {
    return type;
  }

  @Override
  public @Nullable String nestedPath() {
    return null;
  }

  @Override
  public @Nullable Relatives relatives(ShardContext context) {
    Join join = join(context);
    return join == null ? null : join.sourcesOfHits();
  }

  private @Nullable Join join(ShardContext context) {
    return ofChildren ? Join.ofChild(context, type, true) : Join.ofParent(context, type);
  }
}
