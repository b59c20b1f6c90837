package dev.shardlab.coordinator;

import static dev.shardlab.coordinator.OpenCalls.NO_ANSWER;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.carrotsearch.hppc.BitMixer;
import dev.shardlab.cache.CacheControl;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.node.Master;
import dev.shardlab.node.Node;
import dev.shardlab.node.NodeAddresses;
import dev.shardlab.node.SearchContexts;
import dev.shardlab.node.Topology;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.operation.Session;
import dev.shardlab.search.ShardResult;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.SnapshotTask;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.WorkDone;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/**
 * Runs one operation: numbers its calls, completes their futures as the replies come in, and fails
 * those that get none in time. It stops when the operation has its result. So every request ends: a
 * job that has neither a result nor an open call fails at once.
 *
 * <p>If the client cancels that result, the operation's searches end. Its writes go on, as in the
 * engines.
 */
final class Job extends AbstractBehavior<Reply> implements Session {
  /** What a coordinator gives a job. */
  record Environment(
      NodeContext node,
      Duration patience,
      boolean timesNodes,
      ActorRef<Coordinator.Command> coordinator) {}

  private final long number;
  private final Environment environment;
  private final CompletableFuture<?> result;
  private final Outbox outbox;
  private final SplittableRandom random;
  private final OpenCalls calls;
  private final Set<Integer> disconnected = new HashSet<>();
  private final Set<Integer> slowNodes;
  private final ResponseTimer timer;
  private OptionalLong fixedNowMillis = OptionalLong.empty();
  private Topology topology;
  private ClusterState state;

  private boolean finished;

  private Job(
      ActorContext<Reply> context,
      long number,
      CompletableFuture<?> result,
      Environment environment,
      Coordinator.ClusterView view,
      SplittableRandom random) {
    super(context);
    this.number = number;
    this.result = result;
    this.environment = environment;
    this.outbox = environment.node().outbox();
    this.calls = new OpenCalls(context, outbox.addressOf(context.getSelf()));
    this.random = random;
    this.slowNodes = view.slowNodes();
    this.timer = new ResponseTimer(environment.node().clock(), environment.coordinator());
    this.topology = view.topology();
    this.state = view.state();
  }

  static Behavior<Reply> create(
      long number,
      Coordinator.Run<?> run,
      Environment environment,
      Coordinator.ClusterView view,
      SplittableRandom random) {
    return Behaviors.setup(
        context -> {
          Job job = new Job(context, number, run.result(), environment, view, random);
          return job.step(() -> job.start(run));
        });
  }

  @Override
  public Receive<Reply> createReceive() {
    return newReceiveBuilder().onMessage(Reply.class, reply -> step(() -> onReply(reply))).build();
  }

  private Behavior<Reply> step(Runnable work) {
    Failure.catching(work, this::fail);
    if (!finished && calls.isEmpty()) {
      fail(new IllegalStateException("the operation waits, but has no call that could end it"));
    }
    return finished ? Behaviors.stopped() : this;
  }

  private boolean fail(Throwable error) {
    finish();
    return result.completeExceptionally(error);
  }

  private void finish() {
    finished = true;
    calls.cancelTimers();
    environment.coordinator().tell(new Coordinator.Finished(number));
  }

  private <R> void start(Coordinator.Run<R> run) {
    ActorRef<Reply> self = getContext().getSelf();
    var unusedWatch =
        result.whenComplete(
            (value, error) -> {
              if (result.isCancelled()) {
                self.tell(new Reply.Abandoned());
              }
            });
    var unused =
        completedFuture(this)
            .thenCompose(run.operation()::run)
            .handle(
                (value, error) -> {
                  if (error != null) {
                    return fail(error);
                  }
                  finish();
                  return run.result().complete(value);
                });
  }

  private void onReply(Reply reply) {
    if (reply instanceof Reply.Answered answered) {
      calls.settle(answered.call(), answer -> answer.complete(answered.value()));
    } else if (reply instanceof Reply.Failed failed) {
      calls.settle(
          failed.call(), answer -> answer.completeExceptionally(failed.failure().toException()));
    } else if (reply instanceof Reply.Abandoned) {
      cancelSearches();
    } else if (reply instanceof Reply.Disconnected lost) {
      disconnected.addAll(lost.nodes());
      lost.nodes().forEach(node -> calls.failAllTo(node, disconnection(node)));
    }
  }

  /** The calls stay open: the shards answer them at once, and only then are leases released. */
  private void cancelSearches() {
    for (OpenCalls.RunningSearch running : calls.searches()) {
      NodeAddresses host = member(running.node());
      if (host != null) {
        outbox.send(host.node(), new Node.Cancel(running.search()));
      }
    }
  }

  private static EngineException disconnection(int node) {
    return new EngineException(503, DISCONNECTED, "[" + NodeNames.of(node) + "] disconnected");
  }

  private <M, R> CompletableFuture<R> call(
      int node, Function<NodeAddresses, Address<M>> actor, Function<ReplyTo, M> message) {
    return call(node, actor, null, message);
  }

  private <M, R> CompletableFuture<R> call(
      int node,
      Function<NodeAddresses, Address<M>> actor,
      @Nullable SearchClock search,
      Function<ReplyTo, M> message) {
    NodeAddresses member = member(node);
    if (member == null) {
      return failedFuture(disconnection(node));
    }
    if (search != null && result.isCancelled()) {
      return failedFuture(EngineException.badRequest("task_cancelled_exception", "task cancelled"));
    }
    return calls.open(
        node,
        patience(),
        search,
        replyTo -> outbox.send(actor.apply(member), message.apply(replyTo)));
  }

  private @Nullable NodeAddresses member(int node) {
    return disconnected.contains(node) ? null : topology.members().get(node);
  }

  @Override
  public Engine engine() {
    return environment.node().engine();
  }

  @Override
  public int node() {
    return outbox.node();
  }

  @Override
  public boolean isSlow(int node) {
    return slowNodes.contains(node);
  }

  @Override
  public ClusterState state() {
    return state;
  }

  @Override
  public long dateMathNowMillis() {
    return fixedNowMillis.orElseGet(this::nowMillis);
  }

  @Override
  public void fixNow(long millis) {
    fixedNowMillis = OptionalLong.of(millis);
  }

  @Override
  public long nowMillis() {
    return environment.node().clock().millis();
  }

  @Override
  public Duration patience() {
    return environment.patience();
  }

  @Override
  public SearchBudget budget() {
    return environment.node().budget(nowMillis() + patience().toMillis(), result::isCancelled);
  }

  @Override
  public SplittableRandom random() {
    return random;
  }

  @Override
  public boolean spansJvms() {
    return outbox.transport().spansJvms();
  }

  @Override
  public long salt() {
    return spansJvms() ? BitMixer.mix64(node()) : 0;
  }

  @Override
  public CompletableFuture<ClusterState> stateAfter(Duration pause) {
    CompletableFuture<Coordinator.ClusterView> newest =
        calls.open(
            node(),
            pause.plus(patience()),
            null,
            replyTo ->
                getContext()
                    .scheduleOnce(
                        pause, environment.coordinator(), new Coordinator.GetView(replyTo)));
    return newest.thenApply(this::adopt);
  }

  @Override
  public CompletableFuture<ClusterState> awaitState(
      Predicate<ClusterState> wanted, Duration longest) {
    ActorRef<Reply> self = getContext().getSelf();
    CompletableFuture<Coordinator.ClusterView> found =
        calls.open(
            node(),
            longest,
            null,
            replyTo -> {
              environment.coordinator().tell(new Coordinator.AwaitState(number, wanted, replyTo));
              Reply giveUp = new Reply.Failed(replyTo.call(), NO_ANSWER);
              // The result ends before this call only if the client has gone.
              var unused = result.whenComplete((value, error) -> self.tell(giveUp));
            });
    return found
        .thenApply(this::adopt)
        .exceptionallyCompose(
            error ->
                Failure.of(error).type().equals(NO_ANSWER.type())
                    ? stateAfter(Duration.ZERO)
                    : failedFuture(error));
  }

  private ClusterState adopt(Coordinator.ClusterView view) {
    disconnected.clear();
    topology = view.topology();
    state = view.state();
    return state;
  }

  @Override
  public CompletableFuture<ClusterState> change(Change change) {
    CompletableFuture<ClusterState> changed =
        call(
            topology.master(),
            NodeAddresses::node,
            replyTo -> new Node.ToMaster(new Master.Submit(change, replyTo)));
    return changed.thenApply(newer -> state = newer);
  }

  @Override
  public <R> CompletableFuture<R> execute(CopyId copy, StoreTask<R> task) {
    return call(
        copy.node(),
        NodeAddresses::node,
        replyTo -> new Node.Deliver(copy.shard(), new Shard.Execute(task, replyTo)));
  }

  @Override
  public CompletableFuture<ShardResult> query(int node, ShardQuery query) {
    CompletableFuture<ShardResult> answer =
        call(node, NodeAddresses::node, query.clock(), replyTo -> new Node.Search(query, replyTo));
    return environment.timesNodes() ? timer.time(node, answer) : answer;
  }

  @Override
  public void countFailover() {
    environment.node().processor().spend(WorkDone::failover, () -> {});
  }

  @Override
  public <R> CompletableFuture<R> read(
      CopyId copy, SnapshotTask<R> task, @Nullable Lease lease, boolean resumes) {
    SearchClock search = task instanceof SnapshotTask.Fetch fetch ? fetch.clock() : null;
    return call(
        copy.node(),
        NodeAddresses::node,
        search,
        replyTo -> new Node.Read(copy.shard(), task, lease, resumes, replyTo));
  }

  @Override
  public void release(CopyId copy, Lease lease) {
    NodeAddresses host = member(copy.node());
    if (host != null) {
      outbox.send(host.node(), new Node.Release(copy.shard(), lease.id()));
    }
  }

  @Override
  public CompletableFuture<CacheStats> cacheStats(
      CopyId copy, CacheControl.Cache cache, boolean clear) {
    return call(
        copy.node(),
        NodeAddresses::node,
        replyTo -> new Node.ToCache(new CacheControl(cache, copy.shard(), clear, replyTo)));
  }

  @Override
  public CompletableFuture<Boolean> saveContext(SearchContext context, int limit) {
    return callContexts(replyTo -> new SearchContexts.Save(context, limit, replyTo));
  }

  @Override
  public CompletableFuture<SearchContext> loadContext(
      SearchContext.Kind kind, long id, Duration keepAlive) {
    return callContexts(replyTo -> new SearchContexts.Load(kind, id, keepAlive, replyTo));
  }

  @Override
  public CompletableFuture<List<SearchContext>> listContexts(SearchContext.Kind kind) {
    return callContexts(replyTo -> new SearchContexts.ListAll(kind, replyTo));
  }

  @Override
  public CompletableFuture<List<SearchContext>> dropContexts(
      SearchContext.Kind kind, List<Long> ids) {
    return callContexts(replyTo -> new SearchContexts.Drop(kind, ids, replyTo));
  }

  private <R> CompletableFuture<R> callContexts(Function<ReplyTo, SearchContexts.Command> message) {
    return call(topology.master(), NodeAddresses::contexts, message);
  }
}
