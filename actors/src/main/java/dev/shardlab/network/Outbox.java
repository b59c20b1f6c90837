package dev.shardlab.network;

import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;

/** A node's end of the transport. */
public record Outbox(int node, Transport transport) {
  public <M> Address<M> addressOf(ActorRef<M> local) {
    return new Address<>(node, local);
  }

  public <M> void send(Address<M> to, M message) {
    transport.send(node, to, message);
  }

  public void reply(ReplyTo to, Object value) {
    send(to.caller(), new Reply.Answered(to.call(), value));
  }

  public void fail(ReplyTo to, Failure failure) {
    send(to.caller(), new Reply.Failed(to.call(), failure));
  }

  /** Replies with the outcome of some work. Whatever it throws, the calling actor lives on. */
  public void answer(ReplyTo to, Supplier<?> work) {
    Failure.guard(() -> reply(to, work.get()), failure -> fail(to, failure));
  }
}
