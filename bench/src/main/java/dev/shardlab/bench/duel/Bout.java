package dev.shardlab.bench.duel;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** One index, under a fresh name on both sides. Closing it deletes that index and no other. */
final class Bout implements AutoCloseable {
  private final Sides sides;
  private final String index;
  private final List<Request> history = new ArrayList<>();
  private final Set<Server> holders = new LinkedHashSet<>();

  Bout(Sides sides) {
    this.sides = sides;
    index = sides.prefix() + "-" + UUID.randomUUID();
    holders.addAll(List.of(sides.peer(), sides.shardlab()));
  }

  /** The writes so far. */
  List<Request> history() {
    return List.copyOf(history);
  }

  Exchange send(Request request) {
    Exchange exchange = new Exchange(this, request, askPeer(request), askShardlab(request));
    if (!request.onlyReads()) {
      history.add(request);
    }
    return exchange;
  }

  Reply askShardlab(Request request) {
    return sides.shardlab().send(index, request);
  }

  Reply askPeer(Request request) {
    return sides.peer().send(index, request);
  }

  /** Whether another real engine, given the same index, comes to that outcome. */
  boolean anyWitnessAnswers(Request request, String outcome) {
    for (Server witness : sides.witnesses()) {
      if (holders.add(witness)) {
        history.forEach(write -> witness.send(index, write.withFields(Catalogue.core())));
      }
      if (witness.send(index, request).outcome().equals(outcome)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    holders.forEach(server -> server.send(index, new Request("DELETE", "")));
  }
}
