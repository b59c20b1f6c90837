package dev.shardlab.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.metadata.AddFields;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteBatch;
import dev.shardlab.shard.WriteOutcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Takes routed writes to their shards. A shard stops at a document with new fields; between rounds
 * those go to the master in the order of the request, so the mapping does not depend on timing.
 */
final class WriteRounds {
  /** One shard's writes with their places in the request, and how many have an outcome. */
  private static final class Lane {
    final ShardId shard;
    final List<Write> writes = new ArrayList<>();
    final List<Integer> places = new ArrayList<>();
    int settled;

    Lane(ShardId shard) {
      this.shard = shard;
    }

    boolean hasMore() {
      return settled < writes.size();
    }
  }

  private record Proposal(Lane lane, JsonNode mappingUpdate, long indexVersion) {}

  private final Session session;
  private final boolean refresh;
  private final WriteOutcome[] outcomes;
  private final Map<String, Lane[]> lanesByIndex = new HashMap<>();
  private final List<Lane> lanes = new ArrayList<>();

  WriteRounds(Session session, int writeCount, boolean refresh) {
    this.session = session;
    this.refresh = refresh;
    this.outcomes = new WriteOutcome[writeCount];
  }

  void add(int place, IndexMetadata index, int shard, Write write) {
    Lane[] ofIndex =
        lanesByIndex.computeIfAbsent(index.name(), name -> new Lane[index.shardCount()]);
    if (ofIndex[shard] == null) {
      ofIndex[shard] = new Lane(ShardId.of(index, shard));
      lanes.add(ofIndex[shard]);
    }
    ofIndex[shard].writes.add(write);
    ofIndex[shard].places.add(place);
  }

  void refuse(int place, DocumentAddress address, Failure failure) {
    outcomes[place] = new WriteOutcome.Refused(address, failure);
  }

  CompletableFuture<List<WriteOutcome>> run() {
    return round(lanes).thenApply(done -> Collections.unmodifiableList(Arrays.asList(outcomes)));
  }

  /** A lane that was stopped goes again even with nothing left, since it still owes its refresh. */
  private CompletableFuture<Boolean> round(List<Lane> unfinished) {
    if (unfinished.isEmpty()) {
      return completedFuture(true);
    }
    List<Proposal> proposals = new ArrayList<>();
    return Futures.forEach(unfinished, lane -> send(lane, proposals))
        .thenCompose(
            sent -> {
              proposals.sort(
                  Comparator.comparing(
                      proposal -> proposal.lane().places.get(proposal.lane().settled)));
              return Futures.forEach(firstOfEachIndex(proposals), this::propose);
            })
        .thenCompose(proposed -> round(proposals.stream().map(Proposal::lane).toList()));
  }

  /** The other shards mostly want the same fields, and parse again once the first has them. */
  private static List<Proposal> firstOfEachIndex(List<Proposal> proposals) {
    Set<String> indices = new HashSet<>();
    return proposals.stream()
        .filter(proposal -> indices.add(proposal.lane().shard.index()))
        .toList();
  }

  private CompletableFuture<Void> send(Lane lane, List<Proposal> proposals) {
    WriteBatch batch =
        new WriteBatch(lane.writes.subList(lane.settled, lane.writes.size()), refresh);
    return Futures.attempt(() -> session.execute(lane.shard, batch))
        .thenAccept(
            attempt -> {
              WriteBatch.Progress progress = attempt.value();
              if (progress == null) {
                while (lane.hasMore()) {
                  refuseNext(lane, requireNonNull(attempt.failure()));
                }
                return;
              }
              progress
                  .outcomes()
                  .forEach(outcome -> outcomes[lane.places.get(lane.settled++)] = outcome);
              if (progress.mappingUpdate() != null) {
                proposals.add(
                    new Proposal(lane, progress.mappingUpdate(), progress.indexVersion()));
              }
            });
  }

  private CompletableFuture<Void> propose(Proposal proposal) {
    Change change =
        new AddFields(
            proposal.lane().shard.indexUuid(), proposal.indexVersion(), proposal.mappingUpdate());
    return Futures.attempt(() -> session.change(change))
        .thenAccept(
            attempt -> {
              if (attempt.failure() != null) {
                refuseNext(proposal.lane(), attempt.failure());
              }
            });
  }

  private void refuseNext(Lane lane, Failure failure) {
    refuse(lane.places.get(lane.settled), lane.writes.get(lane.settled).address(), failure);
    lane.settled++;
  }
}
