package dev.shardlab.network;

import java.util.function.BiConsumer;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.BehaviorInterceptor;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * What happens when an actor throws. It keeps its state and its mailbox, since a restart would lose
 * the documents. Unlike Pekko's own resume, this also answers whoever waits for the message.
 */
public final class Supervision {
  private Supervision() {}

  /** A {@link Call} is answered with what it threw. What any other message throws is logged. */
  public static <M> Behavior<M> resuming(Behavior<M> behavior, Outbox outbox) {
    return resuming(
        behavior,
        (message, error) -> {
          if (message instanceof Call call && call.replyTo() != null) {
            outbox.fail(call.replyTo(), Failure.of(error));
          } else {
            Defects.log(error);
          }
        });
  }

  /** For an actor that takes no calls. */
  public static <M> Behavior<M> resuming(Behavior<M> behavior) {
    return resuming(behavior, (message, error) -> Defects.log(error));
  }

  /** {@code onError} must answer or log. */
  public static <M> Behavior<M> resuming(Behavior<M> behavior, BiConsumer<M, Throwable> onError) {
    return Behaviors.intercept(() -> new Resume<>(onError), behavior);
  }

  private static final class Resume<M> extends BehaviorInterceptor<M, M> {
    private final BiConsumer<M, Throwable> onError;

    @SuppressWarnings("unchecked") // The class only selects the messages, and these are all.
    Resume(BiConsumer<M, Throwable> onError) {
      super((Class<M>) Object.class);
      this.onError = onError;
    }

    @Override
    public Behavior<M> aroundStart(TypedActorContext<M> context, PreStartTarget<M> target) {
      try {
        return target.start(context);
      } catch (RuntimeException | Error e) {
        Defects.log(e);
        return Behaviors.stopped();
      }
    }

    @Override
    public Behavior<M> aroundReceive(
        TypedActorContext<M> context, M message, ReceiveTarget<M> target) {
      try {
        return target.apply(context, message);
      } catch (RuntimeException | Error e) {
        onError.accept(message, e);
        return Behaviors.same();
      }
    }
  }
}
