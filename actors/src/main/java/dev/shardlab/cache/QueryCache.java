package dev.shardlab.cache;

import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.FilterReport;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.Plan;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.View;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.util.FixedBitSet;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/**
 * The node query cache: the documents that a filter matches in one segment. It lends a search its
 * shard's doc sets and usage history, and learns from the report that comes back. Segments are
 * immutable, so an entry cannot go stale; it leaves with its segment.
 */
public final class QueryCache extends AbstractBehavior<QueryCache.Command> {
  /** The engines' {@code indices.queries.cache.count}. */
  private static final int MAX_ENTRIES = 10_000;

  /** The engines do not cache on a segment with fewer documents. */
  private static final int SMALLEST_SEGMENT = 10_000;

  public sealed interface Command
      permits Search, Report, CacheControl, Caches.Published, Caches.Closed {}

  public record Search(ShardQuery query, Shard.@Nullable CacheKey cacheKey, ReplyTo replyTo)
      implements Command {}

  public record Report(ShardId shard, FilterReport filters) implements Command {}

  private record Known(
      View view, Shelves<CachedFilters.Key, FixedBitSet>.Shelf sets, UsageHistory<Plan> history) {
    boolean holds(CachedFilters.Key key) {
      return view.snapshot().segments().contains(key.segment());
    }
  }

  private final Outbox outbox;
  private final Shelves<CachedFilters.Key, FixedBitSet> shelves;
  private final Map<ShardId, Known> shards = new HashMap<>();

  private QueryCache(ActorContext<Command> context, Outbox outbox, long maxBytes) {
    super(context);
    this.outbox = outbox;
    this.shelves = new Shelves<>(MAX_ENTRIES, maxBytes);
  }

  public static Behavior<Command> create(Outbox outbox, long maxBytes) {
    return Behaviors.setup(context -> new QueryCache(context, outbox, maxBytes));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Search.class, this::onSearch)
        .onMessage(Report.class, this::onReport)
        .onMessage(CacheControl.class, this::onControl)
        .onMessage(Caches.Published.class, this::onPublished)
        .onMessage(Caches.Closed.class, this::onClosed)
        .build();
  }

  private Behavior<Command> onSearch(Search search) {
    Known known = shards.get(search.query().shard());
    if (known == null) {
      outbox.fail(search.replyTo(), search.query().shard().gone());
      return this;
    }
    Settings settings = known.view().snapshot().settings();
    CachedFilters lent =
        settings.flag(Setting.QUERY_CACHE)
            ? new CachedFilters(known.sets().contents(), known.history().counts(), SMALLEST_SEGMENT)
            : CachedFilters.NONE;
    known
        .view()
        .copy()
        .tell(new Shard.Search(search.query(), search.cacheKey(), lent, search.replyTo()));
    return this;
  }

  private Behavior<Command> onReport(Report report) {
    Known known = shards.get(report.shard());
    if (known == null) {
      return this;
    }
    FilterReport filters = report.filters();
    filters.used().forEach(known.history()::add);
    filters.hits().forEach(key -> known.sets().hit(key, bytes(key)));
    filters.misses().forEach((key, reason) -> countMiss(known, key, reason));
    filters
        .computed()
        .forEach(
            (key, documents) -> {
              if (known.holds(key)) {
                known.sets().put(key, documents, bytes(key));
              }
            });
    return this;
  }

  private static void countMiss(Known known, CachedFilters.Key key, MissReason reason) {
    switch (reason) {
      case TURNED_OFF, SEGMENT_TOO_SMALL -> known.sets().bypass(reason);
      case NEVER_CACHED -> known.sets().miss(reason);
      default -> known.sets().miss(key, bytes(key), reason);
    }
  }

  /** A doc set has a bit for each document of its segment. */
  private static long bytes(CachedFilters.Key key) {
    return (long) FixedBitSet.bits2words(key.segment().docCount()) * Long.BYTES;
  }

  private Behavior<Command> onControl(CacheControl control) {
    Known known = shards.get(control.shard());
    if (known == null) {
      outbox.fail(control.replyTo(), control.shard().gone());
      return this;
    }
    if (control.clear()) {
      known.sets().clear(MissReason.CLEARED);
    }
    outbox.reply(control.replyTo(), known.sets().stats());
    return this;
  }

  private Behavior<Command> onPublished(Caches.Published published) {
    View view = published.view();
    Known before = shards.get(view.shard());
    Known known =
        before == null
            ? new Known(view, shelves.newShelf(), new UsageHistory<>())
            : new Known(view, before.sets(), before.history());
    known.sets().forgetIf(key -> !known.holds(key));
    shards.put(view.shard(), known);
    return this;
  }

  private Behavior<Command> onClosed(Caches.Closed closed) {
    Known known = shards.remove(closed.shard());
    if (known != null) {
      known.sets().forgetIf(key -> true);
    }
    return this;
  }
}
