package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.NestedDocs;
import dev.shardlab.query.registry.Queries;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The {@code nested} option of a sort: the nested documents whose values a hit is sorted by. */
public record NestedSort(
    String path, @Nullable Query filter, int maxChildren, @Nullable NestedSort inner) {

  static @Nullable NestedSort parse(Options options, ParseContext context) {
    if (context.engine().has(HitsTraits.OLD_NESTED_SORT_OPTIONS) && options.has("nested_path")) {
      Query filter = filter(options.node("nested_filter"), context);
      return new NestedSort(options.requiredString("nested_path"), filter, Integer.MAX_VALUE, null);
    }
    return options.object(
        "nested",
        nested ->
            new NestedSort(
                nested.requiredString("path"),
                filter(nested.node("filter"), context),
                nested.integer("max_children", Integer.MAX_VALUE),
                parse(nested, context)));
  }

  Stream<FieldRead> reads() {
    return Stream.of(
            Stream.of(FieldRead.filter(path, FieldRead.Use.NESTED)),
            Stream.ofNullable(filter).flatMap(Query::reads),
            Stream.ofNullable(inner).flatMap(NestedSort::reads))
        .flatMap(reads -> reads);
  }

  void validate(ShardContext context) {
    if (!context.reader().mapping().isNested(path)) {
      throw context
          .queries()
          .refusal("[nested] failed to find nested object under path [" + path + "]");
    }
    if (filter != null) {
      context.queries().plan(filter);
    }
    if (inner != null) {
      inner.validate(context);
    }
  }

  /** Visits, in order, the documents below {@code parent} that pass every level's filter. */
  void forEachChild(ShardContext context, int segment, int parent, IntConsumer visitor) {
    FixedBitSet children = context.reader().snapshot().nested(segment, path);
    if (children == null) {
      return;
    }
    FixedBitSet passing = filter == null ? children : context.queries().filter(filter, segment);
    int taken = 0;
    int first = NestedDocs.firstDescendant(context.reader().snapshot(), segment, parent);
    for (int child = first; child < parent && taken < maxChildren; child++) {
      if (children.get(child) && passing.get(child)) {
        taken++;
        if (inner == null) {
          visitor.accept(child);
        } else {
          inner.forEachChild(context, segment, child, visitor);
        }
      }
    }
  }

  private static @Nullable Query filter(@Nullable JsonNode filter, ParseContext context) {
    return filter == null ? null : Queries.parse(filter, context);
  }
}
