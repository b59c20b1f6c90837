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
  private static final class ShardWrites {
    final ShardId shard;
    final List<Write> writes = new ArrayList<>();
    final List<Integer> places = new ArrayList<>();
    int settled;

    ShardWrites(ShardId shard) {
      this.shard = shard;
    }

    boolean hasMore() {
      return settled < writes.size();
    }
  }

  private record MappingRequest(ShardWrites part, JsonNode mappingUpdate, long indexVersion) {}

  private final Session session;
  private final boolean refresh;
  private final WriteOutcome[] outcomes;
  private final Map<String, ShardWrites[]> shardsByIndex = new HashMap<>();
  private final List<ShardWrites> shards = new ArrayList<>();

  WriteRounds(Session session, int writeCount, boolean refresh) {
    this.session = session;
    this.refresh = refresh;
    this.outcomes = new WriteOutcome[writeCount];
  }

  void add(int place, IndexMetadata index, int shard, Write write) {
    ShardWrites[] ofIndex =
        shardsByIndex.computeIfAbsent(index.name(), name -> new ShardWrites[index.shardCount()]);
    if (ofIndex[shard] == null) {
      ofIndex[shard] = new ShardWrites(ShardId.of(index, shard));
      shards.add(ofIndex[shard]);
    }
    ofIndex[shard].writes.add(write);
    ofIndex[shard].places.add(place);
  }

  void refuse(int place, DocumentAddress address, Failure failure) {
    outcomes[place] = new WriteOutcome.Refused(address, failure);
  }

  CompletableFuture<List<WriteOutcome>> run() {
    return round(shards).thenApply(done -> Collections.unmodifiableList(Arrays.asList(outcomes)));
  }

  /**
   * A shard that stopped for a mapping is called again even with no writes left, since it has not
   * refreshed yet.
   */
  private CompletableFuture<Boolean> round(List<ShardWrites> unfinished) {
    if (unfinished.isEmpty()) {
      return completedFuture(true);
    }
    List<MappingRequest> requests = new ArrayList<>();
    return Futures.forEach(unfinished, part -> send(part, requests))
        .thenCompose(
            sent -> {
              requests.sort(
                  Comparator.comparing(
                      request -> request.part().places.get(request.part().settled)));
              return Futures.forEach(firstOfEachIndex(requests), this::updateMapping);
            })
        .thenCompose(updated -> round(requests.stream().map(MappingRequest::part).toList()));
  }

  /** The other shards mostly want the same fields, and parse again once the first has them. */
  private static List<MappingRequest> firstOfEachIndex(List<MappingRequest> requests) {
    Set<String> indices = new HashSet<>();
    return requests.stream().filter(request -> indices.add(request.part().shard.index())).toList();
  }

  private CompletableFuture<Void> send(ShardWrites part, List<MappingRequest> requests) {
    WriteBatch batch =
        new WriteBatch(part.writes.subList(part.settled, part.writes.size()), refresh);
    return Futures.attempt(() -> session.execute(part.shard, batch))
        .thenAccept(
            attempt -> {
              WriteBatch.Progress progress = attempt.value();
              if (progress == null) {
                while (part.hasMore()) {
                  refuseNext(part, requireNonNull(attempt.failure()));
                }
                return;
              }
              progress
                  .outcomes()
                  .forEach(outcome -> outcomes[part.places.get(part.settled++)] = outcome);
              if (progress.mappingUpdate() != null) {
                requests.add(
                    new MappingRequest(part, progress.mappingUpdate(), progress.indexVersion()));
              }
            });
  }

  private CompletableFuture<Void> updateMapping(MappingRequest request) {
    Change change =
        new AddFields(
            request.part().shard.indexUuid(), request.indexVersion(), request.mappingUpdate());
    return Futures.attempt(() -> session.change(change))
        .thenAccept(
            attempt -> {
              if (attempt.failure() != null) {
                refuseNext(request.part(), attempt.failure());
              }
            });
  }

  private void refuseNext(ShardWrites part, Failure failure) {
    refuse(part.places.get(part.settled), part.writes.get(part.settled).address(), failure);
    part.settled++;
  }
}
