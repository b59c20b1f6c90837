package dev.shardlab.query.compound;

import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code bool}. */
public record BoolQuery(
    List<Query> must,
    List<Query> filter,
    List<Query> should,
    List<Query> mustNot,
    @Nullable String minimumShouldMatch,
    boolean adjustPureNegative)
    implements Query {

  /** The matches of {@code query} that also pass {@code filter}, with their scores unchanged. */
  public static Query filtered(Query query, Query filter) {
    return new BoolQuery(List.of(query), List.of(filter), List.of(), List.of(), null, true);
  }

  public static Query anyOf(List<Query> queries) {
    return new BoolQuery(List.of(), List.of(), queries, List.of(), null, true);
  }

  public static Query parse(Clause clause) {
    return clause.options(
        Options.X_CONTENT,
        options ->
            new BoolQuery(
                clause.queries(options, "must"),
                clause.queries(options, "filter"),
                clause.queries(options, "should"),
                clause.queries(options, "must_not"),
                options.string("minimum_should_match"),
                options.flag("adjust_pure_negative", true)));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(must, filter, should, mustNot).flatMap(List::stream).flatMap(Query::reads);
  }

  @Override
  public Plan plan(ShardContext context) {
    boolean nothingPositive = must.isEmpty() && filter.isEmpty() && should.isEmpty();
    if (nothingPositive && mustNot.isEmpty()) {
      return MatchAllOrNone.ALL;
    }
    ClauseLimit.check(context, must.size() + filter.size() + should.size() + mustNot.size());
    boolean adjusted = nothingPositive && adjustPureNegative;
    return BoolPlan.of(
        plans(must, context),
        adjusted ? List.of(MatchAllOrNone.ALL) : plans(filter, context),
        plans(should, context),
        plans(mustNot, context),
        adjusted ? 0 : MinimumShouldMatch.of(minimumShouldMatch, should.size()));
  }

  @Override
  public Query rewrite(ShardContext context) {
    BoolQuery rewritten =
        new BoolQuery(
            rewriteAll(must, context),
            rewriteAll(filter, context),
            rewriteAll(should, context),
            rewriteAll(mustNot, context),
            minimumShouldMatch,
            adjustPureNegative);
    Query none = new MatchNone();
    boolean noShouldCanMatch =
        must.isEmpty()
            && filter.isEmpty()
            && !should.isEmpty()
            && rewritten.should.stream().allMatch(none::equals);
    return noShouldCanMatch || rewritten.must.contains(none) || rewritten.filter.contains(none)
        ? none
        : rewritten;
  }

  @Override
  public boolean isRewritten(ShardContext context) {
    return Query.super.isRewritten(context)
        || (children().isEmpty() && mustNot.isEmpty())
        || mustNot.stream().anyMatch(clause -> clause.isRewritten(context));
  }

  @Override
  public List<Query> children() {
    List<Query> all = new ArrayList<>(filter);
    all.addAll(must);
    all.addAll(should);
    return all;
  }

  static List<Plan> plans(List<Query> queries, ShardContext context) {
    return queries.isEmpty() ? List.of() : queries.stream().map(context.queries()::plan).toList();
  }

  static List<Query> rewriteAll(List<Query> queries, ShardContext context) {
    return queries.isEmpty()
        ? queries
        : queries.stream().map(query -> query.rewrite(context)).toList();
  }
}
