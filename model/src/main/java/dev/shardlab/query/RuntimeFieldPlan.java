package dev.shardlab.query;

import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.RuntimeColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.lucene.util.FixedBitSet;

/**
 * A query on runtime fields. Like a script, it is never cached, and fails only on the documents
 * that the clauses beside it let through.
 */
record RuntimeFieldPlan(Plan inner, List<String> fields) implements Plan {
  /** The plan of a query, wrapped if that query itself reads runtime fields. */
  static Plan of(Query query, Plan plan, Mapping mapping) {
    if (!mapping.hasRuntimeFields() || plan instanceof MatchAllOrNone) {
      return plan;
    }
    List<FieldRead> own = query.reads().collect(Collectors.toCollection(ArrayList::new));
    query.children().stream().flatMap(Query::reads).forEach(own::remove);
    List<String> fields =
        own.stream()
            .filter(read -> read.use() != FieldRead.Use.SCRIPT)
            .flatMap(
                read ->
                    mapping
                        .matching(read.name() + (mapping.object(read.name()) == null ? "" : "*"))
                        .values()
                        .stream())
            .filter(Field::isRuntime)
            .map(Field::path)
            .distinct()
            .toList();
    return fields.isEmpty() ? plan : new RuntimeFieldPlan(plan, fields);
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    requireValues(context, segment);
    return context.queries().queryCache.bypassed(() -> inner.docs(context, segment));
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    requireValues(context, segment);
    return context.queries().queryCache.bypassed(() -> inner.scored(context, segment, boost));
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(inner);
  }

  @Override
  public boolean runsScript() {
    return true;
  }

  private void requireValues(ShardContext context, int segment) {
    RuntimeColumns columns = context.reader().runtime();
    for (String name : fields) {
      Field field = Objects.requireNonNull(context.reader().field(name));
      FixedBitSet failed = columns.failed(segment, field);
      if (failed != null) {
        context
            .queries()
            .candidates()
            .forEach(
                segment,
                failed,
                (docs, count) -> false,
                doc -> columns.requireValues(segment, field, doc));
      }
    }
  }
}
