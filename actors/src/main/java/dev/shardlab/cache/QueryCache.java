package dev.shardlab.cache;

import static java.util.Objects.requireNonNull;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.network.Outbox;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.FilterReport;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.Plan;
import dev.shardlab.settings.Setting;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.Searcher;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.ShardId;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.util.FixedBitSet;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/**
 * The node query cache: the documents that a filter matches in one segment. It gives each search
 * its shard's doc sets and usage history, and is updated by the searcher's report. Segments are
 * immutable, so an entry cannot go stale; it leaves with its segment.
 */
public final class QueryCache extends AbstractBehavior<QueryCache.Command> {
  /** The engines' {@code indices.queries.cache.count}. */
  private static final int MAX_ENTRIES = 10_000;

  /** The engines do not cache on a segment with fewer documents. */
  private static final int SMALLEST_SEGMENT = 10_000;

  public sealed interface Command
      permits Caches.Search, Report, CacheControl, Caches.Published, Caches.Closed {}

  public record Report(ShardId shard, FilterReport filters) implements Command {}

  private record ShardState(
      PublishedSnapshot view,
      CacheStore<CachedFilters.Key, DocSet>.ShardEntries sets,
      UsageHistory<Plan> history) {
    boolean holds(CachedFilters.Key key) {
      return view.snapshot().segments().contains(key.segment());
    }
  }

  private final Outbox outbox;
  private final ActorRef<SearcherPool.Command> searchers;
  private final CacheStore<CachedFilters.Key, DocSet> store;
  private final Map<ShardId, ShardState> shards = new HashMap<>();

  private QueryCache(
      ActorContext<Command> context,
      Outbox outbox,
      long maxBytes,
      LookupCounter total,
      ActorRef<SearcherPool.Command> searchers) {
    super(context);
    this.searchers = searchers;
    this.outbox = outbox;
    this.store = new CacheStore<>(MAX_ENTRIES, maxBytes, total);
  }

  public static Behavior<Command> create(
      Outbox outbox, long maxBytes, LookupCounter total, ActorRef<SearcherPool.Command> searchers) {
    return Behaviors.setup(context -> new QueryCache(context, outbox, maxBytes, total, searchers));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Caches.Search.class, search -> onSearch(search.work()))
        .onMessage(Report.class, this::onReport)
        .onMessage(CacheControl.class, this::onControl)
        .onMessage(Caches.Published.class, this::onPublished)
        .onMessage(Caches.Closed.class, this::onClosed)
        .build();
  }

  /** A search may outlive its shard's copy, and then goes without the cache. */
  private Behavior<Command> onSearch(Searcher.Query search) {
    ShardState shardState = shards.get(search.query().shard());
    CachedFilters filters =
        shardState != null && shardState.view().snapshot().settings().flag(Setting.QUERY_CACHE)
            ? new CachedFilters(
                shardState.sets().contents(), shardState.history().counts(), SMALLEST_SEGMENT)
            : CachedFilters.NONE;
    searchers.tell(new SearcherPool.Submit(search.withFilters(filters)));
    return this;
  }

  private Behavior<Command> onReport(Report report) {
    ShardState shardState = shards.get(report.shard());
    if (shardState == null) {
      return this;
    }
    FilterReport filters = report.filters();
    filters.used().forEach(shardState.history()::add);
    filters.hits().forEach(key -> shardState.sets().hit(key, bytes(key)));
    filters.misses().forEach((key, reason) -> countMiss(shardState, key, reason));
    filters
        .computed()
        .forEach(
            (key, documents) -> {
              if (shardState.holds(key)) {
                shardState.sets().put(key, documents, bytes(key));
              }
            });
    return this;
  }

  private static void countMiss(ShardState shardState, CachedFilters.Key key, MissReason reason) {
    switch (reason) {
      case TURNED_OFF, SEGMENT_TOO_SMALL -> shardState.sets().bypass(reason);
      case NEVER_CACHED -> shardState.sets().miss(reason);
      default -> shardState.sets().miss(key, bytes(key), reason);
    }
  }

  /** A doc set has a bit for each document of its segment. */
  private static long bytes(CachedFilters.Key key) {
    return (long) FixedBitSet.bits2words(key.segment().docCount()) * Long.BYTES;
  }

  private Behavior<Command> onControl(CacheControl control) {
    ShardState shardState = requireNonNull(shards.get(control.shard()));
    if (control.clear()) {
      shardState.sets().clear(MissReason.CLEARED);
    }
    outbox.reply(control.replyTo(), shardState.sets().stats());
    return this;
  }

  private Behavior<Command> onPublished(Caches.Published published) {
    PublishedSnapshot view = published.view();
    ShardState before = shards.get(view.shard());
    ShardState shardState =
        before == null
            ? new ShardState(view, store.newShard(), new UsageHistory<>())
            : new ShardState(view, before.sets(), before.history());
    shardState.sets().forgetIf(key -> !shardState.holds(key));
    shards.put(view.shard(), shardState);
    return this;
  }

  private Behavior<Command> onClosed(Caches.Closed closed) {
    ShardState shardState = shards.remove(closed.shard());
    if (shardState != null) {
      shardState.sets().forgetIf(key -> true);
    }
    return this;
  }
}
