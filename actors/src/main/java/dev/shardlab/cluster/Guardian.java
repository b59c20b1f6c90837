package dev.shardlab.cluster;

import static java.util.Objects.requireNonNull;

import dev.shardlab.cache.CacheCounters;
import dev.shardlab.cache.Caches;
import dev.shardlab.cache.QueryCache;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Defects;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Supervision;
import dev.shardlab.node.Node;
import dev.shardlab.node.NodeAddresses;
import dev.shardlab.node.SearchContexts;
import dev.shardlab.node.Topology;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.Processor;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.SearcherPool;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/** The root actor: starts and stops the nodes of this JVM, and hands them rosters and requests. */
final class Guardian extends AbstractBehavior<Guardian.Command> {

  sealed interface Command {}

  record Request(int node, Coordinator.Run<?> run) implements Command {}

  record Start(int node) implements Command {}

  record Stop(int node) implements Command {}

  record Announce(Roster roster) implements Command {}

  /** Starts this JVM's node of a cluster that spans several. */
  record StartMember(int node, long seed, Consumer<NodeAddresses> started) implements Command {}

  /** An {@link Announce} with the addresses of nodes in other JVMs. */
  record TopologyChanged(Topology topology) implements Command {}

  /**
   * What the nodes run on.
   *
   * @param onStored gets a roster's epoch when all its nodes have stored a state
   * @param onRouted runs when a node begins to route by a state
   * @param onPublished gets each snapshot that a shard copy publishes
   */
  record Resources(
      int searchers,
      int searchQueue,
      IntFunction<? extends Processor> processors,
      LongConsumer onStored,
      Runnable onRouted,
      Consumer<PublishedSnapshot> onPublished,
      Supplier<CacheCounters> cacheCounters) {
    /** For nodes on real threads, where each has counters of its own. */
    Resources(int searchers, int searchQueue, Runnable onRouted) {
      this(
          searchers,
          searchQueue,
          node -> Processor.REAL,
          epoch -> {},
          onRouted,
          view -> {},
          CacheCounters::new);
    }
  }

  private record Running(
      NodeAddresses member, ActorRef<Coordinator.Command> coordinator, List<ActorRef<?>> actors) {}

  private final ClusterOptions options;
  private final Resources resources;
  private final Map<Integer, Running> nodes = new TreeMap<>();
  private final ClusterState initial;
  private long starts;

  private Guardian(ActorContext<Command> context, ClusterOptions options, Resources resources) {
    super(context);
    this.options = options;
    this.resources = resources;
    this.initial = ClusterState.EMPTY.with(Roster.initial(options.nodes()));
    if (!options.transport().spansJvms()) {
      initial.roster().nodes().forEach(this::onStart);
      onAnnounce(initial.roster());
    }
  }

  static Behavior<Command> create(ClusterOptions options, Resources resources) {
    return Supervision.resuming(
        Behaviors.setup(context -> new Guardian(context, options, resources)),
        (message, error) -> {
          if (message instanceof Request request) {
            request.run().result().completeExceptionally(error);
          } else {
            Defects.log(error);
          }
        });
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Request.class, this::onRequest)
        .onMessage(Start.class, start -> onStart(start.node()))
        .onMessage(StartMember.class, this::onStartMember)
        .onMessage(
            TopologyChanged.class, topologyChanged -> onTopologyChanged(topologyChanged.topology()))
        .onMessage(Stop.class, stop -> onStop(stop.node()))
        .onMessage(Announce.class, announce -> onAnnounce(announce.roster()))
        .build();
  }

  private Behavior<Command> onRequest(Request request) {
    requireNonNull(nodes.get(request.node())).coordinator().tell(request.run());
    return this;
  }

  private Behavior<Command> onAnnounce(Roster roster) {
    Map<Integer, NodeAddresses> members = new TreeMap<>();
    roster.nodes().forEach(node -> members.put(node, requireNonNull(nodes.get(node)).member()));
    return onTopologyChanged(new Topology(roster, Collections.unmodifiableMap(members)));
  }

  private Behavior<Command> onStartMember(StartMember admit) {
    start(admit.node(), admit.seed());
    admit.started().accept(requireNonNull(nodes.get(admit.node())).member());
    return this;
  }

  private Behavior<Command> onTopologyChanged(Topology topology) {
    Roster roster = topology.roster();
    // The others first, so that they know the epoch of the master's first publication.
    nodes.values().stream()
        .sorted(Comparator.comparing(node -> roster.isMaster(node.member().node().node())))
        .forEach(
            node -> {
              node.coordinator().tell(new Coordinator.TopologyChanged(topology));
              node.member().node().actor().tell(new Node.TopologyChanged(topology));
            });
    return this;
  }

  private Behavior<Command> onStop(int node) {
    requireNonNull(nodes.remove(node)).actors().forEach(getContext()::stop);
    return this;
  }

  /** Each start has its own seed, or a restarted node would generate its old ids again. */
  private Behavior<Command> onStart(int number) {
    return start(number, options.seed() + starts);
  }

  private Behavior<Command> start(int number, long seed) {
    NodeContext nodeContext = options.nodeContext(number, resources.processors().apply(number));
    Outbox outbox = nodeContext.outbox();
    long start = starts++;
    CacheCounters counters = resources.cacheCounters().get();
    var pool =
        spawn(
            SearcherPool.create(nodeContext, resources.searchers(), resources.searchQueue()),
            outbox,
            "searchers-" + start);
    var queries =
        spawn(
            QueryCache.create(outbox, options.caches().queryBytes(), counters.queries(), pool),
            outbox,
            "query-cache-" + start);
    var requests =
        spawn(
            RequestCache.create(
                nodeContext, options.caches().requestBytes(), counters.requests(), queries),
            outbox,
            "request-cache-" + start);

    // Live nodes share the cores of one JVM, so none is slower than another.
    boolean timesNodes =
        options.transport().spansJvms() || (options.simulation() != null && options.nodes() > 1);
    var coordinator =
        spawn(
            Coordinator.create(
                new Coordinator.Options(options.patience(), timesNodes, seed),
                nodeContext,
                initial),
            outbox,
            "coordinator-" + start);
    Node.Environment environment =
        new Node.Environment(
            nodeContext,
            options.seed(),
            new Caches(requests, queries),
            pool,
            resources.onStored(),
            state -> {
              coordinator.tell(new Coordinator.Commit(state));
              resources.onRouted().run();
            },
            resources.onPublished());
    var node = spawn(Node.create(environment, initial), outbox, "node-" + start);
    var contexts =
        spawn(SearchContexts.create(outbox, nodeContext.clock()), outbox, "contexts-" + start);
    NodeAddresses member = new NodeAddresses(outbox.addressOf(node), outbox.addressOf(contexts));

    nodes.put(
        number,
        new Running(
            member, coordinator, List.of(queries, requests, pool, coordinator, node, contexts)));
    return this;
  }

  private <M> ActorRef<M> spawn(Behavior<M> behavior, Outbox outbox, String name) {
    return getContext().spawn(Supervision.resuming(behavior, outbox), name);
  }
}
