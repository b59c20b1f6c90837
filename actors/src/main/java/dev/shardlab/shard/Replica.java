package dev.shardlab.shard;

import dev.shardlab.network.Failure;
import java.util.ArrayDeque;
import java.util.Deque;

/** A copy's role as a replica: it applies the primary's batches in order, and each only once. */
final class Replica {
  /** The position of a copy that needs a full image from the primary. */
  static final long BROKEN = -1;

  private final ShardCopy own;
  private final Runnable publish;

  /** Batches that arrived before the mapping which they need. */
  private final Deque<Shard.Replicate> awaitingMapping = new ArrayDeque<>();

  private long term;
  private long position;

  /** Batches whose modelled time has not passed yet. */
  private int inProgress;

  Replica(ShardCopy own, Runnable publish, long term, long position) {
    this.own = own;
    this.publish = publish;
    this.term = term;
    this.position = position;
  }

  void receive(Shard.Replicate message) {
    awaitingMapping.add(message);
    resume();
  }

  void resume() {
    while (!awaitingMapping.isEmpty()
        && awaitingMapping.element().batch().indexVersion() <= own.index().version()) {
      handle(awaitingMapping.remove());
    }
  }

  private void handle(Shard.Replicate message) {
    ReplicationBatch batch = message.batch();
    if (!comesNext(batch)) {
      if (batch.term() == term && inProgress == 0) {
        confirm(message, position); // The last confirmation may have been lost.
      }
      return;
    }
    if (batch.term() != term) {
      term = batch.term();
      own.store().startTerm(term);
    }
    position = batch.position();
    Failure.guard(
        () -> batch.entries().forEach(entry -> entry.repeatOn(own)), failure -> position = BROKEN);
    publish.run();
    long reached = position;
    inProgress++;
    own.spend(
        () -> {
          inProgress--;
          confirm(message, reached);
        });
  }

  private boolean comesNext(ReplicationBatch batch) {
    if (batch.whole()) {
      return batch.term() > term || (batch.term() == term && batch.position() > position);
    }
    return batch.term() == term && position != BROKEN && batch.position() == position + 1;
  }

  private void confirm(Shard.Replicate message, long reached) {
    own.node()
        .outbox()
        .send(
            message.primary(),
            new Shard.Confirm(message.copyId(), message.batch().term(), reached));
  }
}
