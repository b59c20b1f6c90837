package dev.shardlab.operation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.Alias;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Placement;
import dev.shardlab.network.Failure;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.routing.Routing;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.ShardId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which shards a search goes to, and how their answers are gathered.
 *
 * @param types the only mapping types to search, or none for all
 * @param requestCache null leaves it to the index and the kind of request
 * @param allowPartialResults null leaves it to the cluster
 * @param globalStatistics whether scores must come from the term statistics of all shards
 * @param pointInTime whose shards are searched, in place of those of {@code indices}
 */
public record SearchScope(
    IndexPattern indices,
    List<String> types,
    List<String> routing,
    Preference preference,
    @Nullable Boolean requestCache,
    @Nullable Boolean allowPartialResults,
    int batchedReduceSize,
    @Nullable Integer preFilterShardSize,
    boolean globalStatistics,
    TermsReduce termsReduce,
    @Nullable PointInTimeReference pointInTime) {

  /**
   * A shard to search, with the filter of the aliases through which it was named.
   *
   * @param nodes of the copies that are left to try. Every later round goes to the first
   */
  public record Target(ShardId shard, @Nullable Query filter, List<Integer> nodes) {
    /** Throws if no copy is active. */
    CopyId copy() {
      if (nodes.isEmpty()) {
        throw shard.unavailable().toException();
      }
      return new CopyId(shard, nodes.get(0));
    }

    Target on(List<Integer> others) {
      return new Target(shard, filter, List.copyOf(others));
    }

    void release(Session session, Lease lease) {
      if (!nodes.isEmpty()) {
        session.release(copy(), lease);
      }
    }

    SearchResponse.Failure failed(Failure failure) {
      String node = nodes.isEmpty() ? "_na_" : NodeNames.of(nodes.get(0));
      return new SearchResponse.Failure(shard.index(), shard.shard(), node, failure.toException());
    }

    SearchRequest restrict(SearchRequest request) {
      return filter == null ? request : request.withAliasFilter(filter);
    }
  }

  public SearchScope {
    if (preFilterShardSize != null && preFilterShardSize < 1) {
      throw EngineException.illegalArgument("preFilterShardSize must be >= 1");
    }
    if (batchedReduceSize < 2) {
      throw EngineException.illegalArgument("batchedReduceSize must be >= 2");
    }
  }

  public static SearchScope of(String indices) {
    return new SearchScope(
        IndexPattern.of(indices),
        List.of(),
        List.of(),
        Preference.NONE,
        null,
        null,
        SearchReducer.DEFAULT_BATCH_SIZE,
        null,
        false,
        TermsReduce.STOCK,
        null);
  }

  /** The shard that a document is routed to, with the filter of the alias that names its index. */
  static Target ofDocument(DocumentAddress address, Preference preference, Session session) {
    IndexMetadata index = session.state().singleIndex(address.index());
    index.checkOpen();
    index.checkReadable();
    ShardId shard =
        ShardId.of(
            index,
            index.shardOf(
                address.requiredId(), index.routingThrough(address.index(), address.routing())));
    Query filter =
        filter(
            Stream.ofNullable(index.aliases().get(address.index())).toList(),
            session.parseContext());
    return new Target(
        shard, filter, preference.order(shard, index.placement(shard.shard()), session, 0));
  }

  /** For a task on one shard that may take as long as a search. */
  static SearchClock clockFromNow(Session session) {
    return new SearchClock(
        session.dateMathNowMillis(),
        session.nowMillis() + session.patience().toMillis(),
        session.random().nextLong());
  }

  public SearchScope at(PointInTimeReference reference) {
    return with(termsReduce, reference);
  }

  public SearchScope reducing(TermsReduce way) {
    return with(way, pointInTime);
  }

  private SearchScope with(TermsReduce way, @Nullable PointInTimeReference reference) {
    return new SearchScope(
        indices,
        types,
        routing,
        preference,
        requestCache,
        allowPartialResults,
        batchedReduceSize,
        preFilterShardSize,
        globalStatistics,
        way,
        reference);
  }

  /** An exact terms reduce needs every shard. */
  boolean allowsPartialResults(Session session) {
    return termsReduce == TermsReduce.STOCK
        && Objects.requireNonNullElse(
            allowPartialResults, session.state().settings().allowsPartialResults());
  }

  /** In the engines' order, which breaks ties between hits: by shard number, then by index name. */
  public List<Target> targets(Session session) {
    return targets(session, 0);
  }

  /** The seed decides which copies are tried first. */
  List<Target> targets(Session session, long seed) {
    preference.checkFor(session.engine());
    List<Target> targets = new ArrayList<>();
    for (IndexPattern.Match match : indices.resolveOpen(session.state())) {
      match.index().checkReadable();
      boolean ofType = types.isEmpty() || types.contains(match.index().type());
      Query filter = ofType ? filter(match.aliases(), session.parseContext()) : new MatchNone();
      Set<Integer> routed = routedShards(match);
      for (ShardId shard : ShardId.allOf(match.index())) {
        if ((routed == null || routed.contains(shard.shard())) && preference.reads(shard.shard())) {
          Placement placement = match.index().placement(shard.shard());
          targets.add(new Target(shard, filter, preference.order(shard, placement, session, seed)));
        }
      }
    }

    targets.sort(Comparator.comparingInt(target -> target.shard().shard()));
    return List.copyOf(targets);
  }

  /** A document shows if any of the aliases shows it. */
  private static @Nullable Query filter(List<Alias> aliases, ParseContext context) {
    if (aliases.isEmpty() || aliases.stream().anyMatch(alias -> alias.filter() == null)) {
      return null;
    }
    ObjectNode anyOf = Json.object();
    anyOf.putObject("bool").putArray("should").addAll(aliases.stream().map(Alias::filter).toList());
    return Queries.parse(anyOf, context);
  }

  /** Null if neither the request nor the aliases narrow the search. */
  private @Nullable Set<Integer> routedShards(IndexPattern.Match match) {
    List<String> values = new ArrayList<>(routing);
    if (!match.aliases().isEmpty()
        && match.aliases().stream().allMatch(alias -> alias.searchRouting() != null)) {
      values.clear();
      match
          .aliases()
          .forEach(
              alias -> values.addAll(List.of(requireNonNull(alias.searchRouting()).split(","))));
      values.removeIf(value -> !routing.isEmpty() && !routing.contains(value));
    } else if (values.isEmpty()) {
      return null;
    }
    Set<Integer> routed = new HashSet<>();
    values.forEach(
        value ->
            routed.addAll(
                Routing.of(match.index().settings(), match.index().mapping().engine())
                    .searchShards(value)));
    return routed;
  }
}
