package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.RuntimeFields;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.query.term.SliceQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which documents a search is about.
 *
 * @param aliasFilter what a filtered alias lets the search see, even under {@code global}
 * @param runtimeFields the definitions of the search's own runtime or derived fields
 * @param terminateAfter the most hits that a shard collects, or 0 for no limit
 */
public record Selection(
    Query query,
    @Nullable Query aliasFilter,
    @Nullable Query postFilter,
    @Nullable Float minScore,
    int terminateAfter,
    JsonNode runtimeFields) {

  static Selection parse(Options options, boolean pointInTime, ParseContext context) {
    JsonNode query = options.node("query");
    JsonNode postFilter = options.node("post_filter");
    int terminateAfter = options.integer("terminate_after", 0);
    if (terminateAfter < 0) {
      throw EngineException.illegalArgument("terminate_after must be > 0");
    }
    Query asked = query == null ? new MatchAll() : Queries.parse(query, context);
    boolean byDocRange = pointInTime && context.engine().has(PointInTimeTraits.SLICES_BY_DOC_RANGE);
    Query slice = options.object("slice", inner -> SliceQuery.parse(inner, byDocRange));
    return new Selection(
        slice == null ? asked : BoolQuery.filtered(asked, slice),
        null,
        postFilter == null ? null : Queries.parse(postFilter, context),
        options.has("min_score") ? (float) options.number("min_score", 0) : null,
        terminateAfter,
        RuntimeFields.parse(options, context.engine()));
  }

  boolean takesAll() {
    return query instanceof MatchAll && aliasFilter == null && postFilter == null;
  }

  /** Those that the request itself gave. */
  List<Query> queries() {
    return postFilter == null ? List.of(query) : List.of(query, postFilter);
  }

  /** Without {@code terminate_after}. */
  Selection toTheEnd() {
    return new Selection(query, aliasFilter, postFilter, minScore, 0, runtimeFields);
  }

  Selection with(Query other) {
    return new Selection(other, aliasFilter, postFilter, minScore, terminateAfter, runtimeFields);
  }

  Selection withAliasFilter(Query filter) {
    return new Selection(query, filter, postFilter, minScore, terminateAfter, runtimeFields);
  }

  Selection rewrite(ShardContext context) {
    return new Selection(
        query.rewrite(context),
        aliasFilter == null ? null : aliasFilter.rewrite(context),
        postFilter == null ? null : postFilter.rewrite(context),
        minScore,
        terminateAfter,
        runtimeFields);
  }
}
