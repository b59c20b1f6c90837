package dev.shardlab.cluster;

import dev.shardlab.cache.Caches;
import dev.shardlab.cache.QueryCache;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.network.Outbox;
import dev.shardlab.shard.NodeProfile;
import dev.shardlab.shard.Processor;
import dev.shardlab.shard.SearcherPool;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * The root actor: starts every node and the master, and hands requests to the first coordinator.
 */
final class Guardian {
  /** The engines' defaults, 1% and 10% of the heap, on a node with 2 GB. */
  private static final long REQUEST_CACHE_BYTES = 20L << 20;

  private static final long QUERY_CACHE_BYTES = 200L << 20;

  sealed interface Command {}

  record Request(int node, Coordinator.Run<?> run) implements Command {}

  /** What each node runs on. */
  record Machines(int searchers, int searchQueue, IntFunction<? extends Processor> processors) {}

  private Guardian() {}

  static Behavior<Command> create(ClusterOptions options, Machines machines) {
    return Behaviors.setup(
        context -> {
          List<Member> members =
              IntStream.range(0, options.nodes())
                  .mapToObj(node -> startNode(context, options, node, machines))
                  .toList();
          Outbox outbox = new Outbox(0, options.transport());
          Topology topology =
              new Topology(
                  outbox.addressOf(
                      spawn(context, Master.create(options, outbox, members), "master")),
                  members);
          members.forEach(
              member -> member.coordinator().actor().tell(new Coordinator.Join(topology)));
          return Behaviors.receiveMessage(
              command -> {
                Request request = (Request) command;
                members.get(request.node()).coordinator().actor().tell(request.run());
                return Behaviors.same();
              });
        });
  }

  /**
   * An actor that throws keeps its state and its mailbox. The caller's time-out covers the rest.
   */
  private static <M> ActorRef<M> spawn(ActorContext<?> context, Behavior<M> behavior, String name) {
    return context.spawn(
        Behaviors.supervise(behavior).onFailure(SupervisorStrategy.resume()), name);
  }

  private static Member startNode(
      ActorContext<?> context, ClusterOptions options, int number, Machines machines) {
    NodeProfile profile = options.profile(number, machines.processors().apply(number));
    Outbox outbox = profile.outbox();
    var queries =
        spawn(context, QueryCache.create(outbox, QUERY_CACHE_BYTES), "query-cache-" + number);
    var requests =
        spawn(
            context,
            RequestCache.create(profile, REQUEST_CACHE_BYTES, queries),
            "request-cache-" + number);
    Caches caches = new Caches(requests, queries);
    var pool =
        spawn(
            context,
            SearcherPool.create(profile, caches, machines.searchers(), machines.searchQueue()),
            "searchers-" + number);
    var node = spawn(context, Node.create(profile, caches, pool), "node-" + number);
    var coordinator = spawn(context, Coordinator.create(options, outbox), "coordinator-" + number);
    return new Member(
        outbox.addressOf(node),
        outbox.addressOf(coordinator),
        outbox.addressOf(requests),
        outbox.addressOf(queries));
  }
}
