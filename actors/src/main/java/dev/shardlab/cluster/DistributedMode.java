package dev.shardlab.cluster;

import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.HeapFull;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.node.NodeAddresses;
import dev.shardlab.node.Topology;
import dev.shardlab.operation.Operation;
import dev.shardlab.remote.AddressSerializer;
import dev.shardlab.remote.Channels;
import dev.shardlab.remote.ClusterLifecycle;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.remote.LocalNode;
import dev.shardlab.remote.MajorityGuard;
import dev.shardlab.remote.MessageHeader;
import dev.shardlab.serialization.NodeMessages;
import dev.shardlab.serialization.SearchClockSerializer;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.wire.Wire;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** The mode of a JVM that runs one node of a cluster of several. */
final class DistributedMode implements Mode, LocalNode {
  /** A join may have to wait for a busy machine, and for the removal of a silent member. */
  private static final int DETECTIONS_TO_JOIN = 6;

  /** What a running node consists of. */
  private record Parts(ActorRef<Guardian.Command> guardian, Wire wire, ClusterOptions options) {}

  private final JoinOptions network;
  private final MajorityGuard majority;
  private final PendingRequests pending = new PendingRequests();
  private final CompletableFuture<Parts> parts = new CompletableFuture<>();
  private final CompletableFuture<Boolean> routing = new CompletableFuture<>();
  private final CompletableFuture<EngineException> ended = new CompletableFuture<>();
  private final ActorSystem<Void> system;
  private volatile int node;

  private DistributedMode(ClusterOptions options, JoinOptions network) {
    this.network = network;
    this.majority = new MajorityGuard(network, System::nanoTime);
    int searchers = Runtime.getRuntime().availableProcessors();
    String compatibility =
        "%s with %d cores, build %s"
            .formatted(
                options.engine(), options.cores(), NodeMessages.wire(kryo -> {}).fingerprint());
    // One thread more, so that writes and cancellations move while all searchers scan.
    this.system =
        ClusterLifecycle.listen(
            network,
            compatibility,
            searchers + 1,
            Behaviors.setup(context -> assemble(context, options, searchers)));
  }

  /** Returns once the node can take requests. */
  static DistributedMode join(ClusterOptions options, JoinOptions network) {
    if (options.simulation() != null || options.nodes() != 1) {
      throw EngineException.illegalArgument(
          "each JVM of a distributed cluster is one node in real time, so it takes neither [nodes] nor a simulation");
    }
    DistributedMode member = new DistributedMode(options, network);
    Duration patience = network.detection().multipliedBy(DETECTIONS_TO_JOIN);
    if (!member
        .routing
        .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join()) {
      member.end(ClusterLifecycle.unanswered(network, patience));
      member.close();
      throw member.ended.join();
    }
    MemberInfo info = member.memberInfo();
    HeapFull.nameJvm(
        "%s[%s] at %s"
            .formatted(
                network.guest() ? "the guest " : "the member ", info.node(), info.address()));
    return member;
  }

  MemberInfo memberInfo() {
    return new MemberInfo(NodeNames.of(node), ClusterLifecycle.address(system), ended.copy());
  }

  @Override
  public ClusterOptions options() {
    return parts.join().options();
  }

  @Override
  public <R> CompletableFuture<R> submit(Operation<R> operation) {
    CompletableFuture<R> result = pending.open(node);
    Guardian.Request request = new Guardian.Request(node, new Coordinator.Run<>(operation, result));
    majority.whenInMajority(() -> parts.join().guardian().tell(request));
    return result;
  }

  @Override
  public <R> R await(Supplier<CompletableFuture<R>> start) {
    return start.get().join();
  }

  @Override
  public void close() {
    pending.close();
    ClusterLifecycle.leave(system);
  }

  @Override
  public void start(int number, Consumer<byte[]> started) {
    node = number;
    Parts own = parts.join();
    // A guest has the seed of a single-node cluster, so its experiments give the same results.
    long seed = own.options().seed() + (network.guest() ? 0 : number);
    own.guardian()
        .tell(
            new Guardian.StartMember(
                number, seed, member -> started.accept(own.wire().write(member))));
  }

  @Override
  public void topologyChanged(Roster roster, Map<Integer, byte[]> actors) {
    // It has no cluster state yet, so as master it would publish an empty one.
    if (roster.isMaster(node) && !network.seeds().isEmpty() && !routing.isDone()) {
      end(ClusterLifecycle.lost());
      return;
    }
    Parts own = parts.join();
    Map<Integer, NodeAddresses> members = new TreeMap<>();
    actors.forEach(
        (number, bytes) -> members.put(number, own.wire().read(bytes, NodeAddresses.class)));
    own.guardian().tell(new Guardian.TopologyChanged(new Topology(roster, members)));
  }

  @Override
  public void end(EngineException why) {
    if (ended.complete(why)) {
      pending.close(why);
      routing.complete(false);
    }
  }

  private static void admit(MessageHeader.Retention retention, long bytes) {
    switch (retention) {
      case TRANSIENT -> MemoryBreaker.HEAP.admitRequest(bytes);
      case SHARD_IMAGE -> MemoryBreaker.HEAP.admitWrite(bytes);
      case CLUSTER_STATE -> {}
    }
  }

  private Behavior<Void> assemble(ActorContext<Void> root, ClusterOptions given, int searchers) {
    AddressSerializer addresses = new AddressSerializer(ActorRefResolver.get(root.getSystem()));
    Wire wire =
        NodeMessages.wire(
            kryo -> {
              kryo.register(Address.class, addresses);
              kryo.register(SearchClock.class, new SearchClockSerializer(given.clock()));
              kryo.register(MessageHeader.class);
              kryo.register(MessageHeader.Retention.class);
            });
    Channels channels = new Channels(wire, NodeMessages::header, DistributedMode::admit);
    ClusterOptions options = given.withTransport(channels);
    Guardian.Resources resources =
        new Guardian.Resources(searchers, LIVE_SEARCH_QUEUE, () -> routing.complete(true));
    parts.complete(
        new Parts(root.spawn(Guardian.create(options, resources), "nodes"), wire, options));
    ClusterLifecycle.join(root, network, channels, majority, this);
    return Behaviors.empty();
  }
}
