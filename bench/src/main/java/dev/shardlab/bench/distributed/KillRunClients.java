package dev.shardlab.bench.distributed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardlab.bench.simulation.WriteLedger;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * Clients that write and search through every member, and record which writes were acknowledged.
 */
final class KillRunClients {
  private static final int WRITERS = 3;
  private static final int BULK_WRITES = 12;

  /** Ids that are overwritten and deleted. Every other is written once, so no loss is hidden. */
  private static final int SHARED_IDS = 50;

  private static final String SEARCH =
      "{\"size\": 3, \"track_total_hits\": true, \"query\": {\"term\": {\"counted\": true}}}";

  private final String index;
  private final List<MemberProcess> members;
  private final long startNanos = System.nanoTime();
  private final WriteLedger ledger = new WriteLedger();
  private final AtomicLong numbers = new AtomicLong();
  private final List<CompletableFuture<Void>> threads = new ArrayList<>();
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();
  private final List<String> violations = new CopyOnWriteArrayList<>();
  private final AtomicLong longestNanos = new AtomicLong();

  /**
   * Documents that were acknowledged with a refresh, so that every later search must count them.
   */
  private final AtomicLong visible = new AtomicLong();

  private volatile boolean stopped;

  KillRunClients(String index, List<MemberProcess> members, SplittableRandom seeds) {
    this.index = index;
    this.members = List.copyOf(members);
    for (int writer = 0; writer < WRITERS; writer++) {
      repeat(seeds.split(), this::write);
    }
    repeat(seeds.split(), this::search);
  }

  long acknowledged() {
    return counts.getOrDefault("acknowledged writes", 0L);
  }

  void stop() {
    stopped = true;
    threads.forEach(CompletableFuture::join);
  }

  Map<String, Long> counts() {
    return counts;
  }

  Duration longestRequest() {
    return Duration.ofNanos(longestNanos.get());
  }

  List<String> violations() {
    return violations;
  }

  /** The ids that the documents with these numbers leave without their last acknowledged write. */
  List<String> lostIds(Set<Long> shown) {
    return ledger.wrongIds(shown, id -> true, entry -> entry.acknowledged() != null);
  }

  private void repeat(
      SplittableRandom random, BiConsumer<MemberProcess, SplittableRandom> request) {
    Runnable client =
        () -> {
          List<MemberProcess> living = new ArrayList<>(members);
          while (!stopped) {
            MemberProcess member = living.get(random.nextInt(living.size()));
            long sent = System.nanoTime();
            try {
              request.accept(member, random);
            } catch (UncheckedIOException killed) {
              living.remove(member);
            }
            longestNanos.accumulateAndGet(System.nanoTime() - sent, Math::max);
          }
        };
    threads.add(CompletableFuture.runAsync(client, task -> new Thread(task).start()));
  }

  private void write(MemberProcess member, SplittableRandom random) {
    boolean refresh = random.nextInt(4) == 0;
    List<WriteLedger.Entry> writes = new ArrayList<>();
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < BULK_WRITES; i++) {
      long number = numbers.incrementAndGet();
      boolean shared = i == 0;
      boolean deletes = shared && random.nextInt(3) == 0;
      String id = shared ? "shared-" + random.nextInt(SHARED_IDS) : "once-" + number;
      writes.add(new WriteLedger.Entry(number, id, deletes, now(), null, refresh && !shared));
      body.append("{\"%s\": {\"_id\": \"%s\"}}\n".formatted(deletes ? "delete" : "index", id));
      if (!deletes) {
        // A new field now and then keeps the master at work.
        body.append(
            "{\"number\": %d, \"counted\": %b, \"field%d\": 1}\n"
                .formatted(number, refresh && !shared, now().toMillis() / 200));
      }
    }
    JsonNode items = MissingNode.getInstance();
    try {
      items =
          member
              .send("POST", "/" + index + "/_bulk?refresh=" + refresh, body.toString())
              .path("items");
    } finally {
      for (int i = 0; i < writes.size(); i++) {
        note(writes.get(i), items.path(i).findPath("result").isTextual());
      }
    }
  }

  private void note(WriteLedger.Entry write, boolean acknowledged) {
    synchronized (ledger) {
      ledger.add(
          new WriteLedger.Entry(
              write.number(),
              write.id(),
              write.deletes(),
              write.sent(),
              acknowledged ? now() : null,
              write.refreshed()));
    }
    if (acknowledged && write.refreshed()) {
      visible.incrementAndGet();
    }
    count(acknowledged ? "acknowledged writes" : "unacknowledged writes");
  }

  private void search(MemberProcess member, SplittableRandom unused) {
    long owed = visible.get();
    JsonNode answer = member.send("POST", "/" + index + "/_search", SEARCH);
    long found = answer.at("/hits/total/value").asLong();
    if (answer.has("error") || answer.at("/_shards/failed").asInt() > 0) {
      count("searches that reported a failure");
    } else if (found >= owed) {
      count("whole searches");
    } else {
      violations.add("a search reported no failure, and found %d of %d".formatted(found, owed));
    }
  }

  private void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  private Duration now() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
