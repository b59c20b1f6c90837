package dev.shardlab.cache;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardlab.query.MissReason;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Setting;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.Searcher;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.WorkDone;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/**
 * The shard request cache: whole partial results, keyed by the request as rewritten against the
 * shard's current view. It answers a hit itself, and passes the rest to the query cache.
 */
public final class RequestCache extends AbstractBehavior<RequestCache.Command> {
  public sealed interface Command
      permits Caches.Search, Computed, Uncacheable, CacheControl, Caches.Published, Caches.Closed {}

  /** A whole result that depends on nothing but the request and the snapshot. */
  public record Computed(
      ShardQuery query, SearchRequest key, Snapshot computedOn, ShardResult result)
      implements Command {}

  /** A search that the cache wanted turned out to give a result that must not be kept. */
  public record Uncacheable(ShardId shard, MissReason reason) implements Command {}

  /**
   * The engines' key also tells a request that says {@code request_cache} from one that does not.
   */
  private record Key(SearchRequest rewritten, boolean asked) {}

  private record ShardState(
      PublishedSnapshot view, CacheStore<Key, ShardResult>.ShardEntries results) {}

  private final NodeContext node;
  private final ActorRef<QueryCache.Command> next;
  private final CacheStore<Key, ShardResult> store;
  private final Map<ShardId, ShardState> shards = new HashMap<>();

  private RequestCache(
      ActorContext<Command> context,
      NodeContext node,
      long maxBytes,
      LookupCounter total,
      ActorRef<QueryCache.Command> next) {
    super(context);
    this.node = node;
    this.next = next;
    this.store = new CacheStore<>(Long.MAX_VALUE, maxBytes, total);
  }

  public static Behavior<Command> create(
      NodeContext node, long maxBytes, LookupCounter total, ActorRef<QueryCache.Command> next) {
    return Behaviors.setup(context -> new RequestCache(context, node, maxBytes, total, next));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Caches.Search.class, this::onSearch)
        .onMessage(CacheControl.class, this::onControl)
        .onMessage(Computed.class, this::onComputed)
        .onMessage(Uncacheable.class, this::onUncacheable)
        .onMessage(Caches.Published.class, this::onPublished)
        .onMessage(Caches.Closed.class, this::onClosed)
        .build();
  }

  private Behavior<Command> onSearch(Caches.Search search) {
    Searcher.Query work = search.work();
    ShardQuery query = work.query();
    ShardState shardState = shards.get(query.shard());
    if (shardState == null) { // It reads a lease that has outlived its copy.
      next.tell(search);
      return this;
    }
    MissReason unwanted = whyUnwanted(query, work.snapshot());
    if (unwanted != null) {
      shardState.results().bypass(unwanted);
      next.tell(search);
      return this;
    }
    SearchRequest key =
        ShardSearch.rewrite(
            query.request(), work.snapshot(), node.engine(), query.clock().nowMillis());
    ShardResult cached = shardState.results().use(new Key(key, query.requestCache() != null));
    if (cached == null) {
      next.tell(new Caches.Search(work.withCacheKey(key)));
    } else {
      node.processor().spend(WorkDone::cacheHit, () -> node.outbox().reply(work.replyTo(), cached));
    }
    return this;
  }

  /** What the request says outranks both the index's setting and the rule of {@code size: 0}. */
  private static @Nullable MissReason whyUnwanted(ShardQuery query, Snapshot snapshot) {
    Boolean asked = query.requestCache();
    if (!requireNonNullElse(asked, snapshot.settings().flag(Setting.REQUEST_CACHE))) {
      return MissReason.TURNED_OFF;
    }
    return asked == null && query.request().size() > 0 ? MissReason.ASKS_FOR_HITS : null;
  }

  /** A miss is counted only now: the engines count none for a request that used {@code now}. */
  private Behavior<Command> onComputed(Computed computed) {
    ShardState shardState = shards.get(computed.query().shard());
    if (shardState == null) {
      return this;
    }
    if (computed.computedOn() == shardState.view().snapshot()) {
      Key key = new Key(computed.key(), computed.query().requestCache() != null);
      long size = HeapEstimate.of(key) + HeapEstimate.of(computed.result());
      shardState.results().miss(key, size, MissReason.FIRST_SIGHT);
      shardState.results().put(key, computed.result(), size);
    } else {
      shardState.results().miss(MissReason.REFRESHED_SINCE);
    }
    return this;
  }

  /** The engines know of {@code now} before they look into the cache, and of a time-out after. */
  private Behavior<Command> onUncacheable(Uncacheable uncacheable) {
    ShardState shardState = shards.get(uncacheable.shard());
    if (shardState != null && uncacheable.reason() == MissReason.TIMED_OUT) {
      shardState.results().miss(uncacheable.reason());
    } else if (shardState != null) {
      shardState.results().bypass(uncacheable.reason());
    }
    return this;
  }

  private Behavior<Command> onControl(CacheControl control) {
    ShardState shardState = requireNonNull(shards.get(control.shard()));
    if (control.clear()) {
      shardState.results().clear(MissReason.CLEARED);
    }
    node.outbox().reply(control.replyTo(), shardState.results().stats());
    return this;
  }

  private Behavior<Command> onPublished(Caches.Published published) {
    PublishedSnapshot view = published.view();
    ShardState before = shards.get(view.shard());
    ShardState shardState =
        new ShardState(view, before == null ? store.newShard() : before.results());
    MissReason change = before == null ? null : change(before.view().snapshot(), view.snapshot());
    if (change != null) {
      shardState.results().clear(change);
    }
    shards.put(view.shard(), shardState);
    return this;
  }

  /**
   * As in the engines, a change of dynamic settings alone keeps the entries. A change of aliases
   * cannot, since a query on {@code _index} may name one.
   */
  private static @Nullable MissReason change(Snapshot before, Snapshot after) {
    if (before.generation() != after.generation()) {
      return MissReason.REFRESHED_SINCE;
    }
    return before.mapping().toJson().equals(after.mapping().toJson())
            && before.settings().analysis().equals(after.settings().analysis())
            && before.index().equals(after.index())
        ? null
        : MissReason.MAPPING_CHANGED;
  }

  private Behavior<Command> onClosed(Caches.Closed closed) {
    ShardState shardState = shards.remove(closed.shard());
    if (shardState != null) {
      shardState.results().forgetIf(key -> true);
    }
    return this;
  }
}
