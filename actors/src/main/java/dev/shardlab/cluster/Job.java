package dev.shardlab.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.shardlab.cache.CacheControl;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.engine.Engine;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.operation.Cursor;
import dev.shardlab.operation.Session;
import dev.shardlab.search.ShardResult;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.SnapshotTask;
import dev.shardlab.shard.StoreTask;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/**
 * Runs one operation: numbers its calls, completes their futures as the replies come in, and fails
 * those that get none in time. It stops when the operation has its result.
 */
final class Job extends AbstractBehavior<Reply> implements Session {
  /** What a coordinator gives a job. */
  record Setting(
      ClusterOptions options,
      Outbox outbox,
      Topology topology,
      ActorRef<Scrolls.Command> scrolls,
      ClusterState state,
      SplittableRandom random) {}

  private record Call(CompletableFuture<Object> answer, Cancellable timeOut) {}

  private static final Failure NO_ANSWER =
      new Failure(
          503,
          "receive_timeout_transport_exception",
          "a node did not answer in time",
          Map.of(),
          null);

  private final Setting setting;
  private final Outbox outbox;
  private final Map<Long, Call> calls = new HashMap<>();
  private ClusterState state;
  private long callCount;
  private boolean finished;

  private Job(ActorContext<Reply> context, Setting setting) {
    super(context);
    this.setting = setting;
    this.outbox = setting.outbox();
    this.state = setting.state();
  }

  static Behavior<Reply> create(
      Coordinator.Run<?> run, Setting setting, ActorRef<Coordinator.Command> coordinator) {
    return Behaviors.setup(context -> new Job(context, setting).start(run, coordinator));
  }

  @Override
  public Receive<Reply> createReceive() {
    return newReceiveBuilder().onMessage(Reply.class, this::onReply).build();
  }

  private <R> Behavior<Reply> start(
      Coordinator.Run<R> run, ActorRef<Coordinator.Command> coordinator) {
    var unused =
        completedFuture(this)
            .thenCompose(run.operation()::run)
            .handle(
                (result, error) -> {
                  finished = true;
                  calls.values().forEach(call -> call.timeOut().cancel());
                  coordinator.tell(new Coordinator.Finished());
                  return error == null
                      ? run.result().complete(result)
                      : run.result().completeExceptionally(error);
                });
    return finished ? Behaviors.stopped() : this;
  }

  private Behavior<Reply> onReply(Reply reply) {
    Call call = calls.remove(reply.call());
    if (call != null) {
      call.timeOut().cancel();
      if (reply instanceof Reply.Answered answered) {
        call.answer().complete(answered.value());
      } else if (reply instanceof Reply.Failed failed) {
        call.answer().completeExceptionally(failed.failure().toException());
      }
    }
    return finished ? Behaviors.stopped() : this;
  }

  @SuppressWarnings("unchecked") // Each method below pairs a message with the type of its answer.
  private <M, R> CompletableFuture<R> call(Address<M> to, Function<ReplyTo, M> message) {
    long number = callCount++;
    ActorRef<Reply> self = getContext().getSelf();
    CompletableFuture<Object> answer = new CompletableFuture<>();
    calls.put(
        number,
        new Call(
            answer,
            getContext().scheduleOnce(patience(), self, new Reply.Failed(number, NO_ANSWER))));
    outbox.send(to, message.apply(new ReplyTo(outbox.addressOf(self), number)));
    return (CompletableFuture<R>) answer;
  }

  private <M, R> CompletableFuture<R> call(
      ShardId shard, Function<Member, Address<M>> actor, Function<ReplyTo, M> message) {
    Member host = hostOf(shard);
    return host == null
        ? failedFuture(shard.gone().toException())
        : call(actor.apply(host), message);
  }

  private @Nullable Member hostOf(ShardId shard) {
    IndexMetadata index = state.indices().get(shard.index());
    return index == null || !index.uuid().equals(shard.indexUuid())
        ? null
        : setting.topology().members().get(index.nodeOf(shard.shard()));
  }

  @Override
  public Engine engine() {
    return setting.options().engine();
  }

  @Override
  public ClusterState state() {
    return state;
  }

  @Override
  public long nowMillis() {
    return setting.options().clock().millis();
  }

  @Override
  public Duration patience() {
    return setting.options().patience();
  }

  @Override
  public SplittableRandom random() {
    return setting.random();
  }

  @Override
  public CompletableFuture<ClusterState> change(Change change) {
    CompletableFuture<ClusterState> changed =
        call(setting.topology().master(), replyTo -> new Master.Submit(change, replyTo));
    return changed.thenApply(newer -> state = newer);
  }

  @Override
  public <R> CompletableFuture<R> execute(ShardId shard, StoreTask<R> task) {
    return call(
        shard, Member::node, replyTo -> new Node.Deliver(shard, new Shard.Execute(task, replyTo)));
  }

  @Override
  public CompletableFuture<ShardResult> query(ShardQuery query) {
    return call(
        query.shard(), Member::requestCache, replyTo -> new RequestCache.Search(query, replyTo));
  }

  @Override
  public <R> CompletableFuture<R> read(
      ShardId shard, SnapshotTask<R> task, Lease lease, boolean resumes) {
    return call(
        shard,
        Member::node,
        replyTo -> new Node.Deliver(shard, new Shard.Read(task, lease, resumes, replyTo)));
  }

  @Override
  public void release(ShardId shard, Lease lease) {
    Member host = hostOf(shard);
    if (host != null) {
      outbox.send(host.node(), new Node.Deliver(shard, new Shard.Release(lease.id())));
    }
  }

  @Override
  public CompletableFuture<CacheStats> requestCache(ShardId shard, boolean clear) {
    return call(shard, Member::requestCache, replyTo -> new CacheControl(shard, clear, replyTo));
  }

  @Override
  public CompletableFuture<CacheStats> queryCache(ShardId shard, boolean clear) {
    return call(shard, Member::queryCache, replyTo -> new CacheControl(shard, clear, replyTo));
  }

  @Override
  public CompletableFuture<Cursor> saveScroll(Cursor cursor) {
    return call(outbox.addressOf(setting.scrolls()), replyTo -> new Scrolls.Save(cursor, replyTo));
  }

  @Override
  public CompletableFuture<Cursor> loadScroll(long id) {
    return call(outbox.addressOf(setting.scrolls()), replyTo -> new Scrolls.Load(id, replyTo));
  }

  @Override
  public CompletableFuture<List<Cursor>> dropScrolls(List<Long> ids) {
    return call(outbox.addressOf(setting.scrolls()), replyTo -> new Scrolls.Drop(ids, replyTo));
  }
}
