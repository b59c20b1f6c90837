package dev.shardlab.segment;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers deletes for {@code index.gc_deletes}, so that an id's version goes on counting. */
final class Tombstones {
  record Tombstone(DocVersion stamp, long atMillis) {}

  private final Map<String, Tombstone> oldestFirst = new LinkedHashMap<>();
  private final InstantSource clock;

  Tombstones(InstantSource clock) {
    this.clock = clock;
  }

  void add(String id, DocVersion stamp) {
    oldestFirst.remove(id);
    oldestFirst.put(id, new Tombstone(stamp, clock.millis()));
  }

  void remove(String id) {
    if (!oldestFirst.isEmpty()) {
      oldestFirst.remove(id);
    }
  }

  @Nullable DocVersion find(String id, Duration lifetime) {
    forgetOlderThan(lifetime);
    Tombstone found = oldestFirst.isEmpty() ? null : oldestFirst.get(id);
    return found == null ? null : found.stamp();
  }

  void forgetOlderThan(Duration lifetime) {
    if (oldestFirst.isEmpty()) {
      return;
    }
    long cutMillis = clock.millis() - lifetime.toMillis();
    Iterator<Tombstone> tombstones = oldestFirst.values().iterator();
    while (tombstones.hasNext() && tombstones.next().atMillis() < cutMillis) {
      tombstones.remove();
    }
  }

  Map<String, Tombstone> all() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(oldestFirst));
  }

  void replaceWith(Map<String, Tombstone> others) {
    oldestFirst.clear();
    oldestFirst.putAll(others);
  }
}
