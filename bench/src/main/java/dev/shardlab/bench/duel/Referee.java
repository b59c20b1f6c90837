package dev.shardlab.bench.duel;

import dev.shardlab.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Runs a duel: index after index, a hundred requests to each. */
final class Referee {
  private static final int REQUESTS_PER_INDEX = 100;
  private static final int MAX_DRAWS = 100_000;

  private final Sides sides;
  private final String mentioning;
  private final double mistakes;
  private final int shrinkLoads;
  private final Report report = new Report();

  /**
   * @param mentioning only requests whose text contains this are sent
   * @param mistakes the share of requests that are spoilt
   * @param shrinkLoads how many indices may be created to shrink each kind of difference
   */
  Referee(Sides sides, String mentioning, double mistakes, int shrinkLoads) {
    this.mistakes = mistakes;
    this.sides = sides;
    this.mentioning = mentioning;
    this.shrinkLoads = shrinkLoads;
  }

  Report run(long seed, int requests) {
    Set<String> absent = fieldsThatThePeerLacks();
    Dice seeds = new Dice(seed);
    while (report.compared() < requests) {
      RandomIndex index = new RandomIndex(new Dice(seeds.between(0, Long.MAX_VALUE - 1)), absent);
      try (Bout bout = new Bout(sides)) {
        if (index.loading().stream().allMatch(write -> play(bout, write))) {
          for (int i = 0; i < REQUESTS_PER_INDEX && report.compared() < requests; i++) {
            play(bout, draw(index));
          }
        }
      }
    }
    return report;
  }

  private Request draw(RandomIndex index) {
    for (int i = 0; i < MAX_DRAWS; i++) {
      Request request = index.nextRequest(mistakes);
      if (request.toConsole("").contains(mentioning)) {
        return request;
      }
    }
    throw new IllegalArgumentException("no generated request mentions [" + mentioning + "]");
  }

  /** Whether both sides can be taken to hold the same documents afterwards. */
  private boolean play(Bout bout, Request request) {
    List<Request> writes = bout.history();
    Exchange exchange = bout.send(request);
    Optional<Finding> found = Finding.in(writes, exchange);
    if (found.isEmpty()) {
      report.addSettled(exchange, exchange.judge());
    } else {
      Finding finding =
          request.onlyReads() ? Shrinker.shrinkRequest(found.get(), bout) : found.get();
      String kind = finding.kind();
      report.add(
          kind, report.knows(kind) ? finding : Shrinker.shrinkIndex(finding, sides, shrinkLoads));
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
    Grammar plain = new Grammar(new Dice(0), List.of());
    Catalogue.fields()
        .forEach(
            (path, template) -> {
              if (template.has("module")) {
                var definition = Json.object();
                definition
                    .withObject("/mappings/properties")
                    .set(path, plain.expand(template.path("mapping")));
                try (Bout bout = new Bout(sides)) {
                  if (bout.askPeer(new Request("PUT", "", definition)).refused()) {
                    absent.add(path);
                  }
                }
              }
            });
    return absent;
  }
}
