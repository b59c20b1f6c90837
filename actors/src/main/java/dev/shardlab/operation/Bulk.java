package dev.shardlab.operation;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.DataStream;
import dev.shardlab.metadata.DataStreams;
import dev.shardlab.metadata.DocumentRouter;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexNames;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.metadata.RandomIds;
import dev.shardlab.network.Failure;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes to any indices, creating those that are missing. Each write succeeds or fails alone. */
public record Bulk(List<Write> writes, RefreshPolicy refresh, int requiredCopies)
    implements Operation<BulkResponse> {
  /** As {@code requiredCopies}: every copy that the index's settings ask for. */
  public static final int ALL_COPIES = -1;

  public Bulk(List<Write> writes, RefreshPolicy refresh) {
    this(writes, refresh, 1);
  }

  @Override
  public CompletableFuture<BulkResponse> run(Session session) {
    long startMillis = session.nowMillis();
    Ingest ingest = new Ingest(session);
    if (writes.stream().noneMatch(ingest::appliesTo)) {
      return write(session)
          .thenApply(
              outcomes -> new BulkResponse(session.nowMillis() - startMillis, null, outcomes));
    }
    // Null for each write that goes on to a shard.
    List<@Nullable WriteOutcome> settled = new ArrayList<>();
    List<Write> remaining = new ArrayList<>();
    for (Write write : writes) {
      Failure.guard(
          () -> {
            Write result = ingest.appliesTo(write) ? ingest.run(write) : write;
            if (result != null) {
              remaining.add(result);
            }
            settled.add(result == null ? Ingest.dropped(write) : null);
          },
          failure -> settled.add(new WriteOutcome.Refused(write.address(), failure)));
    }
    long ingestMillis = session.nowMillis() - startMillis;
    return new Bulk(remaining, refresh, requiredCopies)
        .write(session)
        .thenApply(
            outcomes -> {
              Iterator<WriteOutcome> written = outcomes.iterator();
              List<WriteOutcome> all = new ArrayList<>(settled.size());
              settled.forEach(outcome -> all.add(outcome == null ? written.next() : outcome));
              return new BulkResponse(session.nowMillis() - startMillis, ingestMillis, all);
            });
  }

  private CompletableFuture<List<WriteOutcome>> write(Session session) {
    Map<String, Failure> uncreated = new HashMap<>();
    return Futures.forEach(
            missingIndices(session.state()), create -> create(session, create, uncreated))
        .thenCompose(created -> route(session, uncreated).run());
  }

  private Collection<CreateIndex> missingIndices(ClusterState state) {
    Map<String, CreateIndex> missing = new LinkedHashMap<>();
    for (Write write : writes) {
      DocumentAddress address = write.address();
      boolean creates =
          write.action() != Write.Action.DELETE
              || write.condition() instanceof WriteCondition.External;
      if (creates && !write.requireAlias() && !state.hasIndexOrAlias(address.index())) {
        missing.computeIfAbsent(
            address.index(),
            name ->
                new CreateIndex(
                    name,
                    IndexSpec.EMPTY,
                    requireNonNullElse(address.type(), IndexMetadata.DEFAULT_TYPE),
                    true));
      }
    }
    return missing.values();
  }

  private static CompletableFuture<Void> create(
      Session session, CreateIndex create, Map<String, Failure> uncreated) {
    return Futures.attempt(() -> session.change(create))
        .thenAccept(attempt -> uncreated.put(create.name(), attempt.failure()));
  }

  private WriteRounds route(Session session, Map<String, Failure> uncreated) {
    WriteRounds rounds = new WriteRounds(session, writes.size(), refresh != RefreshPolicy.NONE);
    DataStreams streams = session.state().dataStreams();
    Map<String, DocumentRouter> targets = new HashMap<>();
    Function<String, DocumentRouter> resolve =
        name -> new DocumentRouter(target(session.state(), name, uncreated.get(name)));
    for (int place = 0; place < writes.size(); place++) {
      Write write = writes.get(place);
      DocumentAddress address = write.address();
      try {
        if (write.requireAlias() && !session.state().aliases().containsKey(address.index())) {
          throw IndexNames.notFound(
              address.index(),
              " and [require_alias] request flag is [true] and ["
                  + address.index()
                  + "] is not an alias");
        }
        DocumentRouter router = targets.computeIfAbsent(address.index(), resolve);
        IndexMetadata index = router.index();
        DataStream stream = streams.backedBy(index);
        if (stream != null) {
          DataStreamWrites.check(write, stream, session.engine());
        }
        address = resolved(address, index, session);
        int shard = router.shardOf(address.requiredId(), address.routing());
        checkCopies(index, shard);
        rounds.add(
            place,
            index,
            shard,
            write.address().id() == null ? write.withGeneratedId(address) : write.at(address));
      } catch (EngineException e) {
        rounds.refuse(place, address, Failure.of(e));
      }
    }
    return rounds;
  }

  private IndexMetadata target(ClusterState state, String name, @Nullable Failure uncreated) {
    if (uncreated != null) {
      throw uncreated.toException();
    }
    IndexMetadata index = state.writeIndex(name);
    index.checkWritable();
    return index;
  }

  /** A write waits for a primary, but for no other copy. */
  private void checkCopies(IndexMetadata index, int shard) {
    long needed = requiredCopies == ALL_COPIES ? index.copyCount() : requiredCopies;
    if (needed > 1 && index.placement(shard).activeNodes().size() < needed) {
      String reason =
          "Not enough active copies to meet shard count of [%d] (have %d, needed %d)"
              .formatted(needed, index.placement(shard).activeNodes().size(), needed);
      throw ShardId.of(index, shard).failure("unavailable_shards_exception", reason).toException();
    }
  }

  private static DocumentAddress resolved(
      DocumentAddress address, IndexMetadata index, Session session) {
    if (!address.fitsTypeOf(index)) {
      throw EngineException.illegalArgument(
          "Invalid type: expecting [" + index.type() + "] but got [" + address.type() + "]");
    }
    String id =
        address.id() == null ? RandomIds.document(session.random(), session.salt()) : address.id();
    if (id.isEmpty()) {
      throw EngineException.illegalArgument("if _id is specified it must not be empty");
    }
    return address.in(index, id);
  }
}
