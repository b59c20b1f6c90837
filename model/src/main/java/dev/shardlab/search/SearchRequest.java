package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.registry.AggregationParser;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.HitsRequest;
import dev.shardlab.hits.InnerHits;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.suggest.Suggestion;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.ScoreStatistics;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.script.RuntimeScript;
import dev.shardlab.segment.IndexIdentity;
import dev.shardlab.time.Durations;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A parsed search. It knows no mapping, and is value-equal: it is what shards are sent, and the
 * request cache's key.
 *
 * @param trackTotalHits how far to count, or {@link #UNTRACKED}
 * @param timeoutMillis negative for none
 * @param exact whether the truth is wanted, with nothing cut or estimated
 */
public record SearchRequest(
    Selection selection,
    HitsRequest hits,
    Paging paging,
    Aggregations aggregations,
    ScoreOptions scoring,
    List<Suggestion> suggestions,
    int trackTotalHits,
    long timeoutMillis,
    boolean exact) {

  /** The URL parameters that {@link #parse} reads. */
  public static final Set<String> PARAMETERS = UrlParameters.NAMES;

  /**
   * The body's key for a point in time. A caller that serves it takes it out of the body, and
   * passes a parameter of this name.
   */
  public static final String POINT_IN_TIME = "pit";

  static final int UNTRACKED = -1;
  static final int DEFAULT_TRACKED = 10_000;

  private static final int DEFAULT_SIZE = 10;
  private static final String[] UNSUPPORTED =
      ("knn pit profile ext retriever rank"
              + " search_pipeline include_named_queries_score verbose_pipeline")
          .split(" ");

  /** {@code body} may be a missing node. Parameters outside {@link #PARAMETERS} are left alone. */
  public static SearchRequest parse(
      JsonNode body, Map<String, String> parameters, ParseContext context) {
    boolean totalAsNumber =
        !parameters.getOrDefault("rest_total_hits_as_int", "false").equals("false");
    boolean scroll = parameters.containsKey("scroll");
    boolean pointInTime = parameters.containsKey(POINT_IN_TIME);
    ObjectNode merged = UrlParameters.merge(body, parameters);
    return Options.read(
        "search",
        Options.PARSING,
        pointInTime ? Tiebreaker.add(merged, context.engine()) : merged,
        options ->
            read(
                options,
                scroll,
                pointInTime,
                new ParseContext(context.engine(), context.scripts(), totalAsNumber)));
  }

  /** The body that asks what this body and these URL parameters ask together. */
  public static ObjectNode withParameters(JsonNode body, Map<String, String> parameters) {
    return UrlParameters.merge(body, parameters);
  }

  /** A search that only counts, as {@code _count} does. */
  public static SearchRequest count(
      JsonNode body, Map<String, String> parameters, ParseContext context) {
    body.forEachEntry(
        (name, value) -> {
          if (!name.equals("query")) {
            throw EngineException.parsing("request does not support [" + name + "]");
          }
        });
    Map<String, String> counting = new HashMap<>(parameters);
    counting.putAll(Map.of("size", "0", "track_total_hits", "true"));
    try {
      return parse(body, counting, context);
    } catch (EngineException e) {
      throw e.isPlain() || e.type().equals(Options.X_CONTENT)
          ? EngineException.parsing(e.reason())
          : e;
    }
  }

  public int size() {
    return hits.size();
  }

  /**
   * Every field that this search reads on a shard. Its own runtime fields stand for what they read.
   */
  public Stream<FieldRead> reads() {
    Stream<FieldRead> named =
        Stream.of(
                selection.queries().stream().flatMap(Query::reads),
                scoring.queries().flatMap(Query::reads),
                suggestions.stream().flatMap(Suggestion::reads),
                size() > 0 ? hits.reads() : hits.sortReads(),
                Stream.ofNullable(paging.collapse())
                    .flatMap(collapse -> collapse.reads(size() > 0)),
                aggregations.reads())
            .flatMap(reads -> reads);
    return RuntimeScript.resolve(named, selection.runtimeFields());
  }

  public SearchRequest asExact() {
    return new SearchRequest(
        selection.toTheEnd(),
        hits,
        paging,
        aggregations,
        scoring,
        suggestions,
        Integer.MAX_VALUE,
        timeoutMillis,
        true);
  }

  public SearchRequest withAliasFilter(Query filter) {
    return with(selection.withAliasFilter(filter));
  }

  /** For {@code dfs_query_then_fetch}: scored by the sum of what each shard counted. */
  public SearchRequest withStatistics(
      List<Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies>> ofShards) {
    Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies> sums = new LinkedHashMap<>();
    ofShards.forEach(
        shard ->
            shard.forEach(
                (counted, own) -> sums.merge(counted, own, ScoreStatistics.Frequencies::plus)));
    return with(selection, new ScoreOptions(scoring.rescorers(), scoring.indexBoosts(), sums));
  }

  /** With {@code indices_boost} moved into the query, as it applies to this index. */
  SearchRequest boostedFor(IndexIdentity index) {
    if (scoring.indexBoosts().isEmpty()) {
      return this;
    }
    float boost = scoring.boostOf(index);
    return with(
        boost == 1 ? selection : selection.with(new BoostedOrNamed(selection.query(), boost, null)),
        new ScoreOptions(scoring.rescorers(), List.of(), scoring.statistics()));
  }

  /** The first page of a scroll. */
  public SearchRequest scrolling() {
    if (!paging.searchAfter().isEmpty() || paging.collapse() != null) {
      throw EngineException.validation(
          "cannot use `"
              + (paging.collapse() == null ? "search_after" : "collapse")
              + "` in a scroll context");
    }
    if (hits.from() > 0) {
      throw EngineException.validation("using [from] is not allowed in a scroll context");
    }
    if (hits.size() == 0) {
      throw EngineException.validation("[size] cannot be [0] in a scroll context");
    }
    return scrollingFrom(Map.of(), aggregations);
  }

  SearchRequest scrollingFrom(Map<Paging.ShardName, RankedDoc> lastHits, Aggregations wanted) {
    Paging cursor = new Paging(List.of(), null, lastHits);
    return new SearchRequest(
        selection,
        hits,
        cursor,
        wanted,
        scoring,
        lastHits.isEmpty() ? suggestions : List.of(),
        Integer.MAX_VALUE,
        timeoutMillis,
        exact);
  }

  /** With other aggregations, in which nothing is cut or estimated. */
  SearchRequest uncut(Aggregations others) {
    return new SearchRequest(
        selection, hits, paging, others, scoring, suggestions, trackTotalHits, timeoutMillis, true);
  }

  SearchRequest withoutHits() {
    HitsRequest none =
        new HitsRequest(0, 0, hits.sort(), false, hits.projection(), hits.totalAsNumber());
    return new SearchRequest(
        selection,
        none,
        Paging.FIRST_PAGE,
        aggregations,
        scoring,
        List.of(),
        trackTotalHits,
        timeoutMillis,
        exact);
  }

  SearchRequest with(Selection other) {
    return with(other, scoring);
  }

  private SearchRequest with(Selection other, ScoreOptions scores) {
    return new SearchRequest(
        other,
        hits,
        paging,
        aggregations,
        scores,
        suggestions,
        trackTotalHits,
        timeoutMillis,
        exact);
  }

  private static SearchRequest read(
      Options options, boolean scroll, boolean pointInTime, ParseContext context) {
    refuseUnsupported(options);
    options.strings("stats"); // Only labels for statistics that nothing here reports.
    if (options.has("slice") && !scroll && !pointInTime) {
      throw EngineException.validation(
          "[slice] can only be used with [scroll] or [point-in-time] requests");
    }
    Selection selection = Selection.parse(options, pointInTime, context);
    Query asked = BoolQuery.anyOf(selection.queries());
    List<InnerHits> innerHits = InnerHits.within(asked, context);
    HitsRequest hits = HitsRequest.parse(options, DEFAULT_SIZE, innerHits, context);
    if (!pointInTime) {
      Tiebreaker.checkWithoutPointInTime(hits.sort(), context.engine());
    }
    String timeout = options.string("timeout");
    JsonNode aggregations = options.node(options.has("aggregations") ? "aggregations" : "aggs");
    List<Suggestion> suggestions =
        options.object("suggest", suggest -> Suggestion.parseAll(suggest, context));
    boolean onlySuggests = suggestions != null && !options.has("query") && aggregations == null;
    return new SearchRequest(
        onlySuggests ? selection.with(new MatchNone()) : selection,
        hits,
        Paging.parse(options, hits, context),
        aggregations == null
            ? Aggregations.NONE
            : AggregationParser.parse(aggregations, context.within(asked, options.list("fields"))),
        ScoreOptions.parse(options, scroll, context),
        suggestions == null ? List.of() : suggestions,
        trackTotalHits(options, context.totalsAsNumbers(), scroll),
        timeout == null ? -1 : Durations.parse(timeout, "timeout").toMillis(),
        false);
  }

  private static int trackTotalHits(Options options, boolean totalAsNumber, boolean scroll) {
    String name = "track_total_hits";
    int limit =
        switch (options.string(name, totalAsNumber || scroll ? "true" : "")) {
          case "true" -> Integer.MAX_VALUE;
          case "false" -> UNTRACKED;
          default -> options.integer(name, DEFAULT_TRACKED);
        };
    if (limit < UNTRACKED) {
      throw EngineException.illegalArgument(
          "[track_total_hits] parameter must be positive or equals to -1, got " + limit);
    }
    if (scroll && limit != Integer.MAX_VALUE) {
      throw EngineException.validation(
          "disabling [track_total_hits] is not allowed in a scroll context");
    }
    if (totalAsNumber && limit != Integer.MAX_VALUE && limit != UNTRACKED) {
      throw EngineException.illegalArgument(
          "[rest_total_hits_as_int] cannot be used if the tracking of total hits is not accurate, got "
              + limit);
    }
    return limit;
  }

  /** Clients send some of these empty or switched off, which asks for nothing. */
  private static void refuseUnsupported(Options options) {
    for (String name : UNSUPPORTED) {
      JsonNode value = options.node(name);
      if (value != null
          && (value.isContainerNode() ? !value.isEmpty() : !value.asText().equals("false"))) {
        throw EngineException.unsupported("[" + name + "] in a search");
      }
    }
  }
}
