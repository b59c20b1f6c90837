package dev.shardlab.query.join;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;

/** {@code parent_id}: the children of one kind that belong to one parent. */
public record ParentIdQuery(String type, String id, boolean ignoreUnmapped) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(
        options ->
            new ParentIdQuery(
                options.requiredString("type"),
                options.requiredString("id"),
                options.flag("ignore_unmapped", false)));
  }

  /** A join field is always loaded. */
  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public Plan plan(ShardContext context) {
    Join join = Join.ofChild(context, type, true);
    return join == null
        ? Join.unmapped(context, ignoreUnmapped, "parent_id", "[" + type + "] as a child")
        : context.queries().plan(join.sourcesOf(id));
  }
}
