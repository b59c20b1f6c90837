package dev.shardlab.shard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import dev.shardlab.query.registry.StoredQueryParser;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.segment.WriteResult;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The state of one {@link Shard}: its store, and how writes are carried out on it. */
public final class ShardCopy {
  /** The size of a shard without documents on the engines' disks. */
  private static final long EMPTY_SHARD_BYTES = 208;

  /** One write's outcome, or else the mapping that it needs first. */
  sealed interface Step {
    record Finished(WriteOutcome outcome) implements Step {}

    record Blocked(JsonNode mappingUpdate) implements Step {}
  }

  private final ShardId id;
  private final NodeContext node;
  private final ShardStore store;
  private IndexMetadata index;
  private WriteOutcome.Copies copies;
  private boolean active;

  /** What the replicas are still to be sent; null if there are none. */
  private @Nullable List<JournalEntry> journal;

  private boolean changed;
  private long indexed;
  private long deleted;

  ShardCopy(IndexMetadata index, int shard, NodeContext node) {
    this.id = ShardId.of(index, shard);
    this.node = node;
    this.index = index;
    this.copies = WriteOutcome.Copies.of(index, shard);
    this.store = new ShardStore(index.name(), shard, index.mapping(), node.clock(), node.breaker());
    store.identify(index.identity());
  }

  ShardId id() {
    return id;
  }

  NodeContext node() {
    return node;
  }

  ShardStore store() {
    return store;
  }

  IndexMetadata index() {
    return index;
  }

  void configure(IndexMetadata newer) {
    if (newer.mapping() != index.mapping()) {
      store.update(newer.mapping());
    }
    store.identify(newer.identity());
    index = newer;
    copies = WriteOutcome.Copies.of(newer, id.shard());
    active = newer.placement(id.shard()).activeNodes().contains(node.outbox().node());
  }

  boolean isActive() {
    return active;
  }

  WriteOutcome.Copies copies() {
    return copies;
  }

  void keepJournal(boolean wanted) {
    journal = wanted ? new ArrayList<>() : null;
    changed = false;
  }

  /** Whether anything has been done that replicas would have to repeat. */
  boolean hasChanged() {
    return changed;
  }

  List<JournalEntry> takeJournal() {
    List<JournalEntry> entries = journal == null ? List.of() : journal;
    keepJournal(journal != null);
    return entries;
  }

  /** Lets the modelled time of the latest changes pass. */
  void spend(Runnable then) {
    node.processor().spend(() -> WorkDone.writing(store.takeEffort()), then);
  }

  Snapshot refresh() {
    note(new JournalEntry.Refresh());
    return store.refresh();
  }

  void forceMerge(int maxSegments) {
    store.forceMerge(maxSegments);
    note(new JournalEntry.ForceMerge(maxSegments));
  }

  void install(ShardImage image) {
    store.restore(image);
    note(new JournalEntry.Install(image));
  }

  private void note(JournalEntry entry) {
    changed = true;
    if (journal != null) {
      journal.add(entry);
    }
  }

  StoreStats stats() {
    Snapshot snapshot = store.snapshot();
    long bytes =
        Math.max(
            EMPTY_SHARD_BYTES, snapshot.segments().stream().mapToLong(Segment::sizeInBytes).sum());
    return new StoreStats(
        snapshot.liveCount(),
        snapshot.deletedCount(),
        snapshot.segments().size(),
        bytes,
        indexed,
        deleted);
  }

  Step write(Write write) {
    DocumentAddress address = write.address();
    try {
      return switch (write.action()) {
        case INDEX -> put(address, write.source(), write.condition());
        case CREATE -> put(address, write.source(), WriteCondition.ABSENT);
        case DELETE -> delete(address, write.condition());
        case UPDATE -> update(address, requireNonNull(write.update()), write.condition());
      };
    } catch (EngineException e) {
      boolean aboutShard = e.status() == 409 || e.status() == 404;
      return new Step.Finished(
          new WriteOutcome.Refused(address, Failure.of(aboutShard ? id.locate(e) : e)));
    } catch (RuntimeException e) {
      return new Step.Finished(new WriteOutcome.Refused(address, Failure.of(e)));
    }
  }

  Step put(DocumentAddress address, BytesRef source, WriteCondition condition) {
    if (!store.mapping().storedQueryFields().isEmpty()) {
      new StoredQueryParser().check(store.mapping(), source);
    }
    WriteResult result = store.index(address.requiredId(), address.routing(), source, condition);
    if (result instanceof WriteResult.NeedsMapping needed) {
      return new Step.Blocked(needed.update());
    }
    WriteResult.Written written = (WriteResult.Written) result;
    indexed++;
    note(new JournalEntry.Put(address.requiredId(), address.routing(), source, written.version()));
    return done(address, written);
  }

  Step delete(DocumentAddress address, WriteCondition condition) {
    WriteResult.Written written = store.delete(address.requiredId(), condition);
    deleted++;
    note(new JournalEntry.Delete(address.requiredId(), written.version()));
    return done(address, written);
  }

  /** Reading and writing happen within one message, so no other write can come between them. */
  private Step update(DocumentAddress address, Update update, WriteCondition condition) {
    StoredDocument current = store.get(address.requiredId());
    UpdateDecision edit = plan(address, update, current);
    if (edit.kind() == UpdateDecision.Kind.NOOP
        || (edit.kind() == UpdateDecision.Kind.DELETE && current == null)) {
      return showing(
          unchanged(address, current, condition),
          update,
          current == null ? null : current.source());
    }
    if (edit.kind() == UpdateDecision.Kind.DELETE) {
      return delete(address, condition);
    }
    byte[] source = Json.bytes(edit.source());
    String routing =
        address.routing() == null && current != null ? current.routing() : address.routing();
    DocumentAddress routed =
        new DocumentAddress(address.index(), address.type(), address.id(), routing);
    return showing(put(routed, new BytesRef(source), condition), update, source);
  }

  private UpdateDecision plan(
      DocumentAddress address, Update update, @Nullable StoredDocument current) {
    long nowMillis = node.clock().millis();
    if (current == null) {
      UpdateDecision insert = update.insert(address, nowMillis);
      if (insert == null) {
        throw new EngineException(
            404, "document_missing_exception", "[" + address.id() + "]: document missing");
      }
      return insert;
    }
    byte[] source = current.source();
    if (source == null) {
      throw EngineException.badRequest(
          "document_source_missing_exception", "[" + address.id() + "]: document source missing");
    }
    return update.applyTo(address, current.version(), source, nowMillis);
  }

  private Step unchanged(
      DocumentAddress address, @Nullable StoredDocument current, WriteCondition condition) {
    if (current == null) {
      return new Step.Finished(
          new WriteOutcome.Done(address, WriteOutcome.Result.NOOP, -1, -1, 0, copies, null));
    }
    if (condition instanceof WriteCondition.Unchanged expected
        && !expected.equals(new WriteCondition.Unchanged(current.seqNo(), current.primaryTerm()))) {
      throw new EngineException(
          409,
          "version_conflict_engine_exception",
          "[%s]: version conflict, required seqNo [%d], primary term [%d]. current document has seqNo [%d] and primary term [%d]"
              .formatted(
                  address.id(),
                  expected.seqNo(),
                  expected.primaryTerm(),
                  current.seqNo(),
                  current.primaryTerm()));
    }
    return new Step.Finished(
        new WriteOutcome.Done(
            address,
            WriteOutcome.Result.NOOP,
            current.version(),
            current.seqNo(),
            current.primaryTerm(),
            copies,
            null));
  }

  private static Step showing(Step step, Update update, byte @Nullable [] source) {
    if (source != null
        && update.shown().enabled()
        && step instanceof Step.Finished finished
        && finished.outcome() instanceof WriteOutcome.Done done) {
      return new Step.Finished(done.showing(update.shown().apply(source)));
    }
    return step;
  }

  private Step done(DocumentAddress address, WriteResult.Written written) {
    WriteOutcome.Result result =
        switch (written.outcome()) {
          case CREATED -> WriteOutcome.Result.CREATED;
          case UPDATED -> WriteOutcome.Result.UPDATED;
          case DELETED -> WriteOutcome.Result.DELETED;
          case NOT_FOUND -> WriteOutcome.Result.NOT_FOUND;
        };
    return new Step.Finished(
        new WriteOutcome.Done(
            address,
            result,
            written.version(),
            written.seqNo(),
            written.primaryTerm(),
            copies,
            null));
  }
}
