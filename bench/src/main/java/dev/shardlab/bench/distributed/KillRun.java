package dev.shardlab.bench.distributed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;

/**
 * The result of killing one member during writes and searches on an index with one replica.
 *
 * @param recovery from the kill until the survivors had every copy again
 */
record KillRun(
    Map<String, Long> counts, Duration recovery, Duration longestRequest, List<String> violations) {
  private static final String INDEX = "ledger";
  private static final int FEWEST_WRITES = 500;
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /**
   * @param afterwards runs under the same traffic, once the cluster has recovered
   */
  static KillRun of(
      JvmCluster cluster, MemberProcess victim, SplittableRandom random, Runnable afterwards) {
    victim.send(
        "PUT",
        "/" + INDEX,
        "{\"settings\": {\"number_of_shards\": 6, \"number_of_replicas\": 1}, \"mappings\": {\"properties\": {\"counted\": {\"type\": \"boolean\"}}}}");
    KillRunClients clients = new KillRunClients(INDEX, cluster.members(), random);
    Duration recovery;
    try {
      awaitWrites(clients, random.nextInt(FEWEST_WRITES, 4 * FEWEST_WRITES));
      long killed = System.nanoTime();
      cluster.kill(victim);
      cluster.settle(INDEX);
      recovery = Duration.ofNanos(System.nanoTime() - killed);
      afterwards.run();
      awaitWrites(clients, FEWEST_WRITES);
      cluster.settle(INDEX);
    } finally {
      clients.stop();
    }
    MemberProcess survivor = cluster.members().get(0);
    survivor.send("POST", "/" + INDEX + "/_refresh", "");
    List<String> violations = new ArrayList<>(clients.violations());
    clients.lostIds(numbersShown(cluster)).forEach(id -> violations.add("lost a write of " + id));
    violations.addAll(unequalCopies(survivor));
    survivor.send("DELETE", "/" + INDEX, "");
    return new KillRun(clients.counts(), recovery, clients.longestRequest(), violations);
  }

  private static void awaitWrites(KillRunClients clients, int more) {
    long wanted = clients.acknowledged() + more;
    for (long polls = PATIENCE.dividedBy(POLL); clients.acknowledged() < wanted; polls--) {
      if (polls == 0) {
        throw new IllegalStateException("writes are no longer acknowledged: " + clients.counts());
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  /** Takes each page of a scroll from another member. */
  private static Set<Long> numbersShown(JvmCluster cluster) {
    List<MemberProcess> members = cluster.members();
    Set<Long> numbers = new HashSet<>();
    JsonNode page =
        members.get(0).send("POST", "/" + INDEX + "/_search?scroll=1m&size=2000&sort=_doc", "");
    for (int turn = 1; !page.at("/hits/hits").isEmpty(); turn++) {
      page.at("/hits/hits").forEach(hit -> numbers.add(hit.at("/_source/number").asLong()));
      String next =
          Json.object().put("scroll", "1m").set("scroll_id", page.get("_scroll_id")).toString();
      page = members.get(turn % members.size()).send("POST", "/_search/scroll", next);
    }
    return numbers;
  }

  private static List<String> unequalCopies(MemberProcess member) {
    Map<String, Set<String>> sizes = new TreeMap<>();
    for (JsonNode copy : member.send("GET", "/_cat/shards/" + INDEX + "?format=json", "")) {
      sizes
          .computeIfAbsent(copy.path("shard").asText(), shard -> new TreeSet<>())
          .add(copy.path("docs").asText());
    }
    sizes.values().removeIf(counts -> counts.size() == 1);
    return sizes.isEmpty() ? List.of() : List.of("the copies of shards differ in size: " + sizes);
  }
}
