package dev.shardlab.query.compound;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.Clause;
import dev.shardlab.query.InnerHitsQuery;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.NestedDocs;
import dev.shardlab.query.plan.NestedPlan;
import dev.shardlab.segment.Snapshot;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** {@code nested}. */
public record NestedQuery(
    String path,
    Query query,
    NestedPlan.ScoreMode scoreMode,
    boolean ignoreUnmapped,
    @Nullable JsonNode innerHits)
    implements InnerHitsQuery {

  public static Query parse(Clause clause) {
    return clause.options(options -> read(clause, options));
  }

  private static Query read(Clause clause, Options options) {
    String path = options.string("path");
    Query query = options.node("query") == null ? null : clause.query(options, "query");
    NestedPlan.ScoreMode scoreMode = options.choice("score_mode", NestedPlan.ScoreMode.AVG);
    boolean ignoreUnmapped = options.flag("ignore_unmapped", false);
    JsonNode innerHits = options.node("inner_hits");
    if (path == null || query == null) {
      String reason = "[nested] query requires a [" + (path == null ? "path" : "query") + "]";
      // A misspelt option is the likelier cause, and has an error of its own.
      throw options.unread().isEmpty()
          ? EngineException.illegalArgument(reason)
          : options.missing(reason);
    }
    return new NestedQuery(path, query, scoreMode, ignoreUnmapped, innerHits);
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(Stream.of(FieldRead.filter(path, FieldRead.Use.NESTED)), query.reads())
        .map(read -> read.optionalIf(ignoreUnmapped));
  }

  @Override
  public Plan plan(ShardContext context) {
    Mapping mapping = context.reader().mapping();
    if (mapping.isNested(path)) {
      return new NestedPlan(path, context.queries().plan(query), scoreMode);
    }
    if (mapping.object(path) != null) {
      throw EngineException.illegalArgument(
          "[nested] nested object under path [" + path + "] is not of nested type");
    }
    if (!ignoreUnmapped) {
      throw EngineException.illegalArgument(
          "[nested] failed to find nested object under path [" + path + "]");
    }
    return MatchAllOrNone.NONE;
  }

  @Override
  public Query rewrite(ShardContext context) {
    return new NestedQuery(path, query.rewrite(context), scoreMode, ignoreUnmapped, innerHits);
  }

  @Override
  public String innerHitsName() {
    return path;
  }

  @Override
  public String nestedPath() {
    return path;
  }

  @Override
  public @Nullable Relatives relatives(ShardContext context) {
    Snapshot shard = context.reader().snapshot();
    if (!shard.mapping().isNested(path)) {
      return null;
    }
    return (hitSegment, hitDoc, segment) -> {
      FixedBitSet nested = segment == hitSegment ? shard.nested(segment, path) : null;
      return nested == null
          ? IntStream.empty()
          : IntStream.range(NestedDocs.firstDescendant(shard, segment, hitDoc), hitDoc)
              .filter(nested::get);
    };
  }
}
