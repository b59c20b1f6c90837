package dev.shardlab.remote;

import dev.shardlab.engine.EngineException;
import dev.shardlab.network.ActorSystems;
import dev.shardlab.network.Supervision;
import java.time.Duration;
import java.util.Optional;
import org.apache.pekko.actor.AddressFromURIString;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.PoisonPill;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.singleton.ClusterSingletonManager;
import org.apache.pekko.cluster.singleton.ClusterSingletonManagerSettings;
import org.apache.pekko.remote.RemoteTransportException;

/** A JVM's way into a Pekko cluster, and out of it. */
public final class Participant {
  /** Pekko's own, so that a long search cannot make a member look silent. */
  private static final String DISPATCHER = "pekko.actor.internal-dispatcher";

  private Participant() {}

  /**
   * Opens the cluster port.
   *
   * @param terms what all members must have in common
   * @param threads for the node's actors
   * @param root calls {@link #join}
   */
  public static <M> ActorSystem<M> listen(
      Network network, String terms, int threads, Behavior<M> root) {
    try {
      return ActorSystems.createClustered(root, ClusterConfig.of(network, terms, threads));
    } catch (RemoteTransportException e) {
      throw EngineException.illegalArgument(
          "cannot listen on the cluster port " + Network.text(network.own()));
    }
  }

  /** Starts to join the seeds, or founds a cluster if there are none. */
  public static void join(
      ActorContext<?> root, Network network, Channels channels, Standing standing, Tenant tenant) {
    Cluster cluster = Cluster.get(root.getSystem());
    Members members = new Members(cluster);
    root.spawn(
        Supervision.resuming(Attendant.create(members, channels, standing, tenant)),
        Attendant.NAME,
        DispatcherSelector.fromConfig(DISPATCHER));
    if (!network.guest()) {
      Adapter.actorOf(
          root,
          ClusterSingletonManager.props(
              Adapter.props(() -> Supervision.resuming(Registrar.create(members)))
                  .withDispatcher(DISPATCHER),
              PoisonPill.getInstance(),
              ClusterSingletonManagerSettings.create(Adapter.toClassic(root.getSystem()))
                  .withRole(ClusterConfig.DATA)),
          "master");
    }
    CoordinatedShutdown shutdown = CoordinatedShutdown.get(root.getSystem());
    cluster.registerOnMemberRemoved(
        () -> {
          if (!shutdown
              .getShutdownReason()
              .equals(Optional.of(CoordinatedShutdown.jvmExitReason()))) {
            tenant.end(lost());
          }
        });
    if (network.seeds().isEmpty()) {
      cluster.join(cluster.selfAddress());
    } else {
      String system = cluster.selfAddress().protocol() + "://" + root.getSystem().name() + "@";
      cluster.joinSeedNodes(
          network.seeds().stream()
              .map(seed -> AddressFromURIString.parse(system + Network.text(seed)))
              .toList());
    }
  }

  /** The {@code HOST:PORT} through which others can join. */
  public static String address(ActorSystem<?> system) {
    return system.address().getHost().orElseThrow()
        + ":"
        + system.address().getPort().orElseThrow();
  }

  /** Tells the others, so that they need not wait to miss this member, and then stops. */
  public static void leave(ActorSystem<?> system) {
    CoordinatedShutdown.get(system)
        .runAll(CoordinatedShutdown.unknownReason())
        .toCompletableFuture()
        .join();
  }

  public static EngineException lost() {
    return new EngineException(
        503,
        "cluster_block_exception",
        "this member has lost its cluster: it was cut off from the majority, or silent for too long");
  }

  public static EngineException unanswered(Network network, Duration waited) {
    return new EngineException(
        503,
        "master_not_discovered_exception",
        "no cluster took this member in at %s within %d s: check the address, and that both sides have the same TLS set-up"
            .formatted(network.seeds().stream().map(Network::text).toList(), waited.toSeconds()));
  }
}
