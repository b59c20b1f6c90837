package dev.shardlab.cluster;

import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.operation.Operation;
import dev.shardlab.remote.AddressSerializer;
import dev.shardlab.remote.Channels;
import dev.shardlab.remote.Network;
import dev.shardlab.remote.Participant;
import dev.shardlab.remote.Tenant;
import dev.shardlab.shard.Processor;
import dev.shardlab.wire.Wire;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** The mode of a JVM that runs one node of a cluster of several. */
final class Distribution implements Mode, Tenant {
  /** A join may have to wait for the removal of a silent member. */
  private static final int DETECTIONS_TO_JOIN = 3;

  /** What a running node consists of. */
  private record Parts(ActorRef<Guardian.Command> guardian, Wire wire, ClusterOptions options) {}

  private final Network network;
  private final Clients clients = new Clients();
  private final CompletableFuture<Parts> parts = new CompletableFuture<>();
  private final CompletableFuture<Boolean> routing = new CompletableFuture<>();
  private final CompletableFuture<EngineException> ended = new CompletableFuture<>();
  private final ActorSystem<Void> system;
  private volatile int node;

  private Distribution(ClusterOptions options, Network network) {
    this.network = network;
    int searchers = Runtime.getRuntime().availableProcessors();
    String terms =
        "%s with %d cores, build %s"
            .formatted(options.engine(), options.cores(), Messages.wire(kryo -> {}).fingerprint());
    // One thread more, so that writes and cancellations move while all searchers scan.
    this.system =
        Participant.listen(
            network,
            terms,
            searchers + 1,
            Behaviors.setup(context -> assemble(context, options, searchers)));
  }

  /** Returns once the node can take requests. */
  static Distribution join(ClusterOptions options, Network network) {
    if (options.simulation() != null || options.nodes() != 1) {
      throw EngineException.illegalArgument(
          "each JVM of a distributed cluster is one node in real time, so it takes neither [nodes] nor a simulation");
    }
    Distribution member = new Distribution(options, network);
    Duration patience = network.detection().multipliedBy(DETECTIONS_TO_JOIN);
    if (!member
        .routing
        .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join()) {
      member.end(Participant.unanswered(network, patience));
      member.close();
      throw member.ended.join();
    }
    return member;
  }

  Attendance attendance() {
    return new Attendance(NodeNames.of(node), Participant.address(system), ended.copy());
  }

  @Override
  public ClusterOptions options() {
    return parts.join().options();
  }

  @Override
  public <R> CompletableFuture<R> submit(Operation<R> operation) {
    CompletableFuture<R> result = clients.open(node);
    parts
        .join()
        .guardian()
        .tell(new Guardian.Request(node, new Coordinator.Run<>(operation, result)));
    return result;
  }

  @Override
  public <R> R await(Supplier<CompletableFuture<R>> start) {
    return start.get().join();
  }

  @Override
  public void close() {
    clients.close();
    Participant.leave(system);
  }

  @Override
  public void start(int number, Consumer<byte[]> started) {
    node = number;
    Parts own = parts.join();
    own.guardian()
        .tell(new Guardian.Admit(number, member -> started.accept(own.wire().write(member))));
  }

  @Override
  public void regroup(Roster roster, Map<Integer, byte[]> actors) {
    // As master it would pass off its empty state as the cluster's.
    if (roster.isMaster(node) && !network.seeds().isEmpty() && !routing.isDone()) {
      end(Participant.lost());
      return;
    }
    Parts own = parts.join();
    Map<Integer, Member> members = new TreeMap<>();
    actors.forEach((number, bytes) -> members.put(number, own.wire().read(bytes, Member.class)));
    own.guardian().tell(new Guardian.Regroup(new Topology(roster, members)));
  }

  @Override
  public void end(EngineException why) {
    if (ended.complete(why)) {
      clients.close(why);
      routing.complete(false);
    }
  }

  @Override
  public @Nullable ReplyTo waiterFor(Address<?> to, Object message) {
    return Messages.waiterFor(to, message);
  }

  @Override
  public void admit(long bytes) {
    MemoryBreaker.HEAP.admitRequest(bytes);
  }

  private Behavior<Void> assemble(ActorContext<Void> root, ClusterOptions given, int searchers) {
    AddressSerializer addresses = new AddressSerializer(ActorRefResolver.get(root.getSystem()));
    Wire wire =
        Messages.wire(
            kryo -> {
              kryo.register(Address.class, addresses);
              kryo.register(Channels.Label.class);
            });
    Channels channels = new Channels(wire, this);
    ClusterOptions options = given.withTransport(channels);
    Guardian.Machines machines =
        new Guardian.Machines(
            searchers,
            LIVE_SEARCH_QUEUE,
            number -> Processor.REAL,
            epoch -> {},
            () -> routing.complete(true),
            UnaryOperator.identity());
    parts.complete(
        new Parts(root.spawn(Guardian.create(options, machines), "nodes"), wire, options));
    Participant.join(root, network, channels, this);
    return Behaviors.empty();
  }
}
