package dev.shardlab.bench.duel;

import dev.shardlab.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Runs a duel: index after index, a hundred requests to each. */
final class DuelRunner {
  private static final int REQUESTS_PER_INDEX = 100;
  private static final int MAX_DRAWS = 100_000;

  private final DuelServers servers;
  private final String mentioning;
  private final double mistakes;
  private final int shrinkLoads;
  private final DuelReport report = new DuelReport();

  /**
   * @param mentioning only requests whose text contains this are sent
   * @param mistakes the share of requests that get a deliberate mistake
   * @param shrinkLoads how many indices may be created to shrink each kind of difference
   */
  DuelRunner(DuelServers servers, String mentioning, double mistakes, int shrinkLoads) {
    this.mistakes = mistakes;
    this.servers = servers;
    this.mentioning = mentioning;
    this.shrinkLoads = shrinkLoads;
  }

  DuelReport run(long seed, int requests) {
    Set<String> absent = fieldsThatThePeerLacks();
    DuelRandom seeds = new DuelRandom(seed);
    while (report.compared() < requests) {
      RandomIndex index =
          new RandomIndex(new DuelRandom(seeds.between(0, Long.MAX_VALUE - 1)), absent);
      try (DuelIndex duelIndex = new DuelIndex(servers)) {
        if (index.loading().stream().allMatch(write -> compare(duelIndex, write))) {
          for (int i = 0; i < REQUESTS_PER_INDEX && report.compared() < requests; i++) {
            compare(duelIndex, draw(index));
          }
        }
      }
    }
    return report;
  }

  private DuelRequest draw(RandomIndex index) {
    for (int i = 0; i < MAX_DRAWS; i++) {
      DuelRequest request = index.nextRequest(mistakes);
      if (request.toConsole("").contains(mentioning)) {
        return request;
      }
    }
    throw new IllegalArgumentException("no generated request mentions [" + mentioning + "]");
  }

  /** Whether both sides can be taken to hold the same documents afterwards. */
  private boolean compare(DuelIndex duelIndex, DuelRequest request) {
    List<DuelRequest> writes = duelIndex.history();
    Exchange exchange = duelIndex.send(request);
    Optional<Finding> found = Finding.in(writes, exchange);
    if (found.isEmpty()) {
      report.addExplained(exchange, exchange.judge());
    } else {
      Finding finding =
          request.onlyReads() ? Shrinker.shrinkRequest(found.get(), duelIndex) : found.get();
      String kind = finding.kind();
      report.add(
          kind, report.knows(kind) ? finding : Shrinker.shrinkIndex(finding, servers, shrinkLoads));
    }
    return exchange
        .expected()
        .body()
        .findValues("status")
        .equals(exchange.actual().body().findValues("status"));
  }

  /** Tries each field that comes from a module, because a peer may be a bare build. */
  private Set<String> fieldsThatThePeerLacks() {
    Set<String> absent = new TreeSet<>();
    Grammar plain = new Grammar(new DuelRandom(0), List.of());
    FieldTemplates.fields()
        .forEach(
            (path, template) -> {
              if (template.has("module")) {
                var definition = Json.object();
                definition
                    .withObject("/mappings/properties")
                    .set(path, plain.expand(template.path("mapping")));
                try (DuelIndex duelIndex = new DuelIndex(servers)) {
                  if (duelIndex.askPeer(new DuelRequest("PUT", "", definition)).refused()) {
                    absent.add(path);
                  }
                }
              }
            });
    return absent;
  }
}
