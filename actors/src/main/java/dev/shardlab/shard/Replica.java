package dev.shardlab.shard;

import dev.shardlab.network.Failure;
import java.util.ArrayDeque;
import java.util.Deque;

/** A copy's part while it is not the primary: it repeats shipments in order, and each only once. */
final class Replica {
  /** The position of a copy that only an image can put right. */
  static final long BROKEN = -1;

  private final ShardCopy own;
  private final Runnable publish;

  /** Shipments that have overtaken the mapping which they need. */
  private final Deque<Shard.Replicate> early = new ArrayDeque<>();

  private long term;
  private long position;

  /** Shipments whose modelled time has not passed yet. */
  private int inHand;

  Replica(ShardCopy own, Runnable publish, long term, long position) {
    this.own = own;
    this.publish = publish;
    this.term = term;
    this.position = position;
  }

  void receive(Shard.Replicate message) {
    early.add(message);
    resume();
  }

  void resume() {
    while (!early.isEmpty() && early.element().shipment().indexVersion() <= own.index().version()) {
      handle(early.remove());
    }
  }

  private void handle(Shard.Replicate message) {
    Shipment shipment = message.shipment();
    if (!comesNext(shipment)) {
      if (shipment.term() == term && inHand == 0) {
        confirm(message, position); // The last confirmation may have been lost.
      }
      return;
    }
    if (shipment.term() != term) {
      term = shipment.term();
      own.store().startTerm(term);
    }
    position = shipment.position();
    Failure.guard(
        () -> shipment.entries().forEach(entry -> entry.repeatOn(own)),
        failure -> position = BROKEN);
    publish.run();
    long reached = position;
    inHand++;
    own.spend(
        () -> {
          inHand--;
          confirm(message, reached);
        });
  }

  private boolean comesNext(Shipment shipment) {
    if (shipment.whole()) {
      return shipment.term() > term || (shipment.term() == term && shipment.position() > position);
    }
    return shipment.term() == term && position != BROKEN && shipment.position() == position + 1;
  }

  private void confirm(Shard.Replicate message, long reached) {
    own.node()
        .outbox()
        .send(
            message.primary(),
            new Shard.Confirm(message.copyId(), message.shipment().term(), reached));
  }
}
