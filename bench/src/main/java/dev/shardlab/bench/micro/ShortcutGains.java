package dev.shardlab.bench.micro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.segment.Snapshot;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Locale;
import java.util.Set;

/** Prints how many times as fast each shortcut makes its request in {@code shortcuts.yaml}. */
public final class ShortcutGains {
  private static final long NANOS_PER_TURN = 300_000_000;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private ShortcutGains() {}

  public static void main(String[] arguments) {
    JsonNode requests = Benchmarks.yaml(ShortcutGains.class, "shortcuts.yaml");
    Snapshot logs = GeneratedShard.of("weblogs", GeneratedShard.documents("weblogs", 1_000_000));
    Snapshot orders = GeneratedShard.of("orders", GeneratedShard.documents("orders", 200_000));
    for (Shortcut shortcut : Shortcut.values()) {
      ObjectNode body =
          Json.object().put("size", 0).setAll((ObjectNode) requests.required(shortcut.name()));
      Snapshot shard = body.remove("on_orders") == null ? logs : orders;
      double off = Double.MAX_VALUE;
      double on = Double.MAX_VALUE;
      for (int turn = 0; turn < 4; turn++) {
        off =
            Math.min(
                off, leastMillis(body, shard, new Shortcuts(Set.of(shortcut), false, taken -> {})));
        on = Math.min(on, leastMillis(body, shard, Shortcuts.AUTOMATIC));
      }
      System.out.printf(
          Locale.ROOT, "| `%s` | %.2f | %.2f | %.1f |%n", shortcut, off, on, off / on);
    }
  }

  /** The thread's CPU time to parse, query and reduce. */
  private static double leastMillis(JsonNode body, Snapshot shard, Shortcuts shortcuts) {
    long least = Long.MAX_VALUE;
    for (long spent = 0; spent < NANOS_PER_TURN; ) {
      long start = THREADS.getCurrentThreadCpuTime();
      SearchRequest request = GeneratedShard.request(body);
      SearchReducer reducer =
          new SearchReducer(request, Engine.ES7, 2, Integer.MAX_VALUE, 0, SearchBudget.unlimited());
      reducer.add(0, GeneratedShard.query(shard, request, shortcuts));
      reducer.finish();
      long nanos = THREADS.getCurrentThreadCpuTime() - start;
      least = Math.min(least, nanos);
      spent += nanos;
    }
    return least / 1e6;
  }
}
