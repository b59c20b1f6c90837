package dev.shardlab.bench.duel;

import static java.util.Objects.requireNonNull;

import dev.shardlab.bench.support.Server;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** One index and perhaps its twin, under a fresh name on both sides. Closing deletes only those. */
final class DuelIndex implements AutoCloseable {
  private final DuelServers servers;
  private final String index;
  private final List<DuelRequest> history = new ArrayList<>();
  private final Set<Server> holders = new LinkedHashSet<>();

  DuelIndex(DuelServers servers) {
    this.servers = servers;
    index = servers.prefix() + "-" + UUID.randomUUID();
    holders.addAll(List.of(servers.peer(), servers.shardlab()));
  }

  /** The writes so far. */
  List<DuelRequest> history() {
    return List.copyOf(history);
  }

  Exchange send(DuelRequest request) {
    Exchange exchange = new Exchange(this, request, askPeer(request), askShardlab(request));
    if (!request.onlyReads()) {
      history.add(request);
    }
    return exchange;
  }

  DuelResponse askShardlab(DuelRequest request) {
    return request.sendTo(servers.shardlab(), index);
  }

  DuelResponse askPeer(DuelRequest request) {
    return askEngine(servers.peer(), request);
  }

  /** Whether another real engine, given the same index, has that status and error type. */
  boolean anyWitnessAnswers(DuelRequest request, String outcome) {
    for (Server witness : servers.witnesses()) {
      if (holders.add(witness)) {
        history.forEach(write -> askEngine(witness, write.withFields(FieldTemplates.core())));
      }
      if (askEngine(witness, request).outcome().equals(outcome)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    for (String suffix : List.of("", DuelRequest.TWIN)) {
      holders.forEach(server -> new DuelRequest("DELETE", suffix).sendTo(server, index));
    }
  }

  private DuelResponse askEngine(Server engine, DuelRequest request) {
    DuelResponse reply;
    try {
      reply = request.sendTo(engine, index);
    } catch (UncheckedIOException e) {
      if (request.onlyReads()
          && requireNonNull(e.getCause()).getCause() instanceof SocketTimeoutException) {
        return DuelResponse.UNANSWERED;
      }
      throw e;
    }
    if (reply.status() == 429) {
      throw new IllegalStateException(
          engine + " is overloaded, so the duel stops: " + reply.errorSummary());
    }
    return reply;
  }
}
