package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.HitsRequest;
import dev.shardlab.hits.sort.FieldSort;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.hits.sort.SortKey;
import dev.shardlab.json.Options;
import dev.shardlab.query.ParseContext;
import dev.shardlab.segment.Snapshot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a page of hits starts, and what counts as one hit.
 *
 * @param searchAfter empty for the first page
 * @param scroll the last hit that a scroll has returned from each shard; null outside a scroll
 */
public record Paging(
    List<JsonNode> searchAfter,
    @Nullable Collapse collapse,
    @Nullable Map<ShardName, RankedDoc> scroll) {
  static final Paging FIRST_PAGE = new Paging(List.of(), null, null);

  public record ShardName(String index, int shard) {
    static ShardName of(Snapshot snapshot) {
      return new ShardName(snapshot.indexName(), snapshot.shard());
    }
  }

  static Paging parse(Options options, HitsRequest hits, ParseContext context) {
    List<JsonNode> after = options.list("search_after");
    Collapse collapse =
        options.has("collapse")
            ? Options.read(
                "collapse",
                Options.X_CONTENT,
                options.required("collapse"),
                inner -> Collapse.parse(inner, options.has("query"), context))
            : null;
    if (options.has("search_after")) {
      if (collapse != null && !context.engine().has(HitsTraits.PAGES_COLLAPSED_HITS)) {
        throw new EngineException(
                500, "search_exception", "cannot use `collapse` in conjunction with `search_after`")
            .inQueryPhase();
      }
      if (hits.sort().isRelevance()) {
        throw options.missing("Sort must contain at least one field.").inQueryPhase();
      }
      checkSearchAfter(after, collapse == null ? null : collapse.field(), hits);
    }
    return new Paging(after, collapse, null);
  }

  /** The row that all of this shard's hits must follow, or null on the first page. */
  long @Nullable [] cursor(ShardSort sort, Snapshot snapshot) {
    RankedDoc last = scroll == null ? null : scroll.get(ShardName.of(snapshot));
    if (last != null) {
      return sort.row(last.segment(), last.doc());
    }
    return searchAfter.isEmpty() ? null : sort.rowAfter(searchAfter);
  }

  private static void checkSearchAfter(
      List<JsonNode> after, @Nullable String collapse, HitsRequest hits) {
    if (after.isEmpty() || after.stream().anyMatch(JsonNode::isContainerNode)) {
      throw EngineException.illegalArgument(
          "[search_after] must be a list of one or more sort values");
    }

    if (hits.from() > 0) {
      throw EngineException.validation(
          "[from] parameter must be set to 0 when [search_after] is used");
    }
    List<SortKey> keys = hits.sort().keys();
    boolean sortedByGroup =
        keys.size() == 1 && keys.get(0) instanceof FieldSort sort && sort.field().equals(collapse);
    if (collapse != null && !sortedByGroup) {
      throw EngineException.illegalArgument(
          "Cannot use [collapse] in conjunction with [search_after] unless the search is sorted on the same field alone.");
    }
  }
}
