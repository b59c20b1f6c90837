package dev.shardlab.node;

import dev.shardlab.shard.Shard;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * An actor's map whose entries expire on the cluster's clock. That clock may stand still or be set
 * forward, so a timer only says when to look at it.
 */
final class ExpiringMap<K, V, M> {
  private record Slot<V>(V value, long sinceMillis, Duration keepAlive) {}

  private final Map<K, Slot<V>> entries = new LinkedHashMap<>();
  private final Clock clock;
  private final TimerScheduler<M> timers;
  private final Function<K, M> timerMessage;

  /** The actor must call {@link #onTimer} for each such message. */
  ExpiringMap(Clock clock, TimerScheduler<M> timers, Function<K, M> timerMessage) {
    this.clock = clock;
    this.timers = timers;
    this.timerMessage = timerMessage;
  }

  void put(K key, V value, Duration keepAlive) {
    entries.put(key, new Slot<>(value, clock.millis(), keepAlive));
    timers.startSingleTimer(timerMessage.apply(key), Shard.schedulable(keepAlive));
  }

  @Nullable V get(K key) {
    Slot<V> entry = entries.get(key);
    if (entry != null && millisLeft(entry) <= 0) {
      remove(key);
      return null;
    }
    return entry == null ? null : entry.value();
  }

  void remove(K key) {
    entries.remove(key);
    timers.cancel(timerMessage.apply(key));
  }

  /** Oldest first. */
  List<K> keys() {
    return List.copyOf(entries.keySet());
  }

  void onTimer(K key) {
    Slot<V> entry = entries.get(key);
    if (entry != null && get(key) != null) {
      timers.startSingleTimer(
          timerMessage.apply(key), Shard.schedulable(Duration.ofMillis(millisLeft(entry))));
    }
  }

  private long millisLeft(Slot<V> entry) {
    return entry.keepAlive().toMillis() - Math.max(0, clock.millis() - entry.sinceMillis());
  }
}
