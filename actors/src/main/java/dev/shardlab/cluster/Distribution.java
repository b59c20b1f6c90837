package dev.shardlab.cluster;

import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.operation.Operation;
import dev.shardlab.remote.AddressSerializer;
import dev.shardlab.remote.Channels;
import dev.shardlab.remote.Label;
import dev.shardlab.remote.Network;
import dev.shardlab.remote.Participant;
import dev.shardlab.remote.Standing;
import dev.shardlab.remote.Tenant;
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
final class Distribution implements Mode, Tenant {
  /** A join may have to wait for a busy machine, and for the removal of a silent member. */
  private static final int DETECTIONS_TO_JOIN = 6;

  /** What a running node consists of. */
  private record Parts(ActorRef<Guardian.Command> guardian, Wire wire, ClusterOptions options) {}

  private final Network network;
  private final Standing standing;
  private final Clients clients = new Clients();
  private final CompletableFuture<Parts> parts = new CompletableFuture<>();
  private final CompletableFuture<Boolean> routing = new CompletableFuture<>();
  private final CompletableFuture<EngineException> ended = new CompletableFuture<>();
  private final ActorSystem<Void> system;
  private volatile int node;

  private Distribution(ClusterOptions options, Network network) {
    this.network = network;
    this.standing = new Standing(network, System::nanoTime);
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
    Guardian.Request request = new Guardian.Request(node, new Coordinator.Run<>(operation, result));
    standing.whenSure(() -> parts.join().guardian().tell(request));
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
    // A guest draws what a lone node would, so that its experiments come out the same.
    long seed = own.options().seed() + (network.guest() ? 0 : number);
    own.guardian()
        .tell(new Guardian.Admit(number, seed, member -> started.accept(own.wire().write(member))));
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

  private static void admit(Label.Stay stay, long bytes) {
    switch (stay) {
      case BRIEF -> MemoryBreaker.HEAP.admitRequest(bytes);
      case LASTING -> MemoryBreaker.HEAP.admitWrite(bytes);
      case VITAL -> {}
    }
  }

  private Behavior<Void> assemble(ActorContext<Void> root, ClusterOptions given, int searchers) {
    AddressSerializer addresses = new AddressSerializer(ActorRefResolver.get(root.getSystem()));
    Wire wire =
        Messages.wire(
            kryo -> {
              kryo.register(Address.class, addresses);
              kryo.register(SearchClock.class, new SearchClockSerializer(given.clock()));
              kryo.register(Label.class);
              kryo.register(Label.Stay.class);
            });
    Channels channels = new Channels(wire, Messages::label, Distribution::admit);
    ClusterOptions options = given.withTransport(channels);
    Guardian.Machines machines =
        new Guardian.Machines(searchers, LIVE_SEARCH_QUEUE, () -> routing.complete(true));
    parts.complete(
        new Parts(root.spawn(Guardian.create(options, machines), "nodes"), wire, options));
    Participant.join(root, network, channels, standing, this);
    return Behaviors.empty();
  }
}
