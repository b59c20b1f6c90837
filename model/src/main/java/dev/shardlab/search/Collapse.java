package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.Hit;
import dev.shardlab.hits.HitsRequest;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.term.ExistsQuery;
import dev.shardlab.query.term.TermQuery;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code collapse}: one hit for each value of a field. Its {@code inner_hits} take a further search
 * for each hit, as a group's documents may be on any shard.
 *
 * @param scored whether the search has a query of its own. Without one, inner hits score 0.
 */
public record Collapse(String field, List<GroupHits> innerHits, boolean scored) {
  private static final int DEFAULT_SIZE = 3;
  private static final String NAME_NEEDED = "the [inner_hits] of a [collapse] must have a [name]";

  public record GroupHits(@Nullable String name, HitsRequest hits, @Nullable Collapse collapse) {}

  static Collapse parse(Options options, boolean scored, ParseContext context) {
    options.integer("max_concurrent_group_searches", 0);
    String field = options.requiredString("field");
    List<GroupHits> members =
        options.list("inner_hits").stream()
            .map(
                json ->
                    Options.read(
                        "inner_hits", Options.X_CONTENT, json, inner -> members(inner, context)))
            .toList();
    return new Collapse(field, members, scored);
  }

  Stream<FieldRead> reads(boolean hasHits) {
    return Stream.concat(
        Stream.of(FieldRead.filter(field, FieldRead.Use.GROUP)),
        hasHits
            ? innerHits.stream()
                .flatMap(
                    members ->
                        Stream.concat(
                            members.hits().reads(),
                            Stream.ofNullable(members.collapse())
                                .flatMap(inner -> inner.reads(false))))
            : Stream.empty());
  }

  /** The searches to run on the same indices, whose responses {@link #expand} takes. */
  public static List<SearchRequest> groupSearches(SearchRequest request, SearchResponse response) {
    Collapse collapse = request.paging().collapse();
    if (collapse == null) {
      return List.of();
    }
    return response.hits().hits().stream()
        .flatMap(
            hit ->
                collapse.innerHits.stream().map(members -> collapse.search(request, hit, members)))
        .toList();
  }

  /** The response with its inner hits, from the responses to {@link #groupSearches} in order. */
  public static SearchResponse expand(
      SearchRequest request, SearchResponse response, List<SearchResponse> groups) {
    Collapse collapse = request.paging().collapse();
    if (collapse == null || groups.isEmpty()) {
      return response;
    }
    Iterator<SearchResponse> next = groups.iterator();
    List<Hit> expanded = new ArrayList<>();
    for (Hit hit : response.hits().hits()) {
      ObjectNode json = hit.json().deepCopy();
      for (GroupHits members : collapse.innerHits) {
        if (members.name() == null) {
          throw EngineException.illegalArgument(NAME_NEEDED);
        }
        JsonNode found = next.next().hits().toJson(members.hits().totalAsNumber());
        json.withObjectProperty("inner_hits").putObject(members.name()).set("hits", found);
      }
      expanded.add(new Hit(json));
    }
    return new SearchResponse(
        response.tookMillis(),
        response.progress(),
        response.shards(),
        response.hits().with(expanded),
        response.aggregations(),
        response.suggestions());
  }

  private SearchRequest search(SearchRequest request, Hit hit, GroupHits members) {
    JsonNode value = hit.json().path("fields").path(field).path(0);
    Query group =
        value.isMissingNode()
            ? new BoolQuery(
                List.of(), List.of(), List.of(), List.of(new ExistsQuery(field)), null, true)
            : new TermQuery(field, value.asText(), false);
    Selection selection = request.selection();
    Query query =
        BoolQuery.filtered(
            scored ? selection.query() : new BoostedOrNamed(new MatchAll(), 0, null), group);
    return new SearchRequest(
        new Selection(query, null, selection.postFilter(), null, 0, selection.runtimeFields()),
        members
            .hits()
            .with(
                members.hits().projection().withInnerHits(request.hits().projection().innerHits())),
        new Paging(List.of(), members.collapse(), null),
        Aggregations.NONE,
        ScoreOptions.NONE,
        List.of(),
        SearchRequest.DEFAULT_TRACKED,
        request.timeoutMillis(),
        request.exact());
  }

  private static GroupHits members(Options options, ParseContext context) {
    Collapse collapse =
        options.object(
            "collapse", inner -> new Collapse(inner.requiredString("field"), List.of(), true));
    options.flag("ignore_unmapped", false); // It speaks of nested paths, and here there is none.
    GroupHits members =
        new GroupHits(
            options.string("name"),
            HitsRequest.parse(options, DEFAULT_SIZE, List.of(), context),
            collapse);
    if (members.name() == null
        && options.unread().isEmpty()
        && context.engine().has(HitsTraits.CHECKS_NAME_OF_GROUP_HITS)) {
      throw options.rejection(NAME_NEEDED);
    }
    return members;
  }
}
