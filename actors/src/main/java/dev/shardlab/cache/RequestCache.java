package dev.shardlab.cache;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardlab.query.MissReason;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Setting;
import dev.shardlab.shard.Labour;
import dev.shardlab.shard.NodeProfile;
import dev.shardlab.shard.Searcher;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.View;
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

  private record Known(View view, Shelves<Key, ShardResult>.Shelf results) {}

  private final NodeProfile node;
  private final ActorRef<QueryCache.Command> next;
  private final Shelves<Key, ShardResult> shelves;
  private final Map<ShardId, Known> shards = new HashMap<>();

  private RequestCache(
      ActorContext<Command> context,
      NodeProfile node,
      long maxBytes,
      LookupCounter total,
      ActorRef<QueryCache.Command> next) {
    super(context);
    this.node = node;
    this.next = next;
    this.shelves = new Shelves<>(Long.MAX_VALUE, maxBytes, total);
  }

  public static Behavior<Command> create(
      NodeProfile node, long maxBytes, LookupCounter total, ActorRef<QueryCache.Command> next) {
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
    Known known = shards.get(query.shard());
    if (known == null) { // It reads a lease that has outlived its copy.
      next.tell(search);
      return this;
    }
    MissReason unwanted = whyUnwanted(query, work.snapshot());
    if (unwanted != null) {
      known.results().bypass(unwanted);
      next.tell(search);
      return this;
    }
    SearchRequest key =
        ShardSearch.rewrite(
            query.request(), work.snapshot(), node.engine(), query.clock().nowMillis());
    ShardResult cached = known.results().use(new Key(key, query.requestCache() != null));
    if (cached == null) {
      next.tell(new Caches.Search(work.withCacheKey(key)));
    } else {
      node.processor().spend(Labour::cacheHit, () -> node.outbox().reply(work.replyTo(), cached));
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
    Known known = shards.get(computed.query().shard());
    if (known == null) {
      return this;
    }
    if (computed.computedOn() == known.view().snapshot()) {
      Key key = new Key(computed.key(), computed.query().requestCache() != null);
      long size = Footprint.of(key) + Footprint.of(computed.result());
      known.results().miss(key, size, MissReason.FIRST_SIGHT);
      known.results().put(key, computed.result(), size);
    } else {
      known.results().miss(MissReason.REFRESHED_SINCE);
    }
    return this;
  }

  /** The engines know of {@code now} before they look into the cache, and of a time-out after. */
  private Behavior<Command> onUncacheable(Uncacheable uncacheable) {
    Known known = shards.get(uncacheable.shard());
    if (known != null && uncacheable.reason() == MissReason.TIMED_OUT) {
      known.results().miss(uncacheable.reason());
    } else if (known != null) {
      known.results().bypass(uncacheable.reason());
    }
    return this;
  }

  private Behavior<Command> onControl(CacheControl control) {
    Known known = requireNonNull(shards.get(control.shard()));
    if (control.clear()) {
      known.results().clear(MissReason.CLEARED);
    }
    node.outbox().reply(control.replyTo(), known.results().stats());
    return this;
  }

  private Behavior<Command> onPublished(Caches.Published published) {
    View view = published.view();
    Known before = shards.get(view.shard());
    Known known = new Known(view, before == null ? shelves.newShelf() : before.results());
    MissReason change = before == null ? null : change(before.view().snapshot(), view.snapshot());
    if (change != null) {
      known.results().clear(change);
    }
    shards.put(view.shard(), known);
    return this;
  }

  /** As in the engines, a change of settings alone keeps the entries. */
  private static @Nullable MissReason change(Snapshot before, Snapshot after) {
    if (before.generation() != after.generation()) {
      return MissReason.REFRESHED_SINCE;
    }
    return before.mapping().toJson().equals(after.mapping().toJson())
        ? null
        : MissReason.MAPPING_CHANGED;
  }

  private Behavior<Command> onClosed(Caches.Closed closed) {
    Known known = shards.remove(closed.shard());
    if (known != null) {
      known.results().forgetIf(key -> true);
    }
    return this;
  }
}
