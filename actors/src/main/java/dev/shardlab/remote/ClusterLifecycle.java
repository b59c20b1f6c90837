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

/** Joins and leaves a Pekko cluster. */
public final class ClusterLifecycle {
  /** Pekko's own, so that a long search cannot make a member look silent. */
  private static final String DISPATCHER = "pekko.actor.internal-dispatcher";

  private ClusterLifecycle() {}

  /**
   * Opens the cluster port.
   *
   * @param compatibility what all members must have in common
   * @param threads for the node's actors
   * @param root calls {@link #join}
   */
  public static <M> ActorSystem<M> listen(
      JoinOptions network, String compatibility, int threads, Behavior<M> root) {
    try {
      return ActorSystems.createClustered(root, ClusterConfig.of(network, compatibility, threads));
    } catch (RemoteTransportException e) {
      throw EngineException.illegalArgument(
          "cannot listen on the cluster port " + JoinOptions.text(network.own()));
    }
  }

  /** Starts to join the seeds, or founds a cluster if there are none. */
  public static void join(
      ActorContext<?> root,
      JoinOptions network,
      Channels channels,
      MajorityGuard majority,
      LocalNode localNode) {
    Cluster cluster = Cluster.get(root.getSystem());
    MembershipView members = new MembershipView(cluster);
    root.spawn(
        Supervision.resuming(MemberAgent.create(members, channels, majority, localNode)),
        MemberAgent.NAME,
        DispatcherSelector.fromConfig(DISPATCHER));
    if (!network.guest()) {
      Adapter.actorOf(
          root,
          ClusterSingletonManager.props(
              Adapter.props(() -> Supervision.resuming(RosterPublisher.create(members)))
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
            localNode.end(lost());
          }
        });
    if (network.seeds().isEmpty()) {
      cluster.join(cluster.selfAddress());
    } else {
      String system = cluster.selfAddress().protocol() + "://" + root.getSystem().name() + "@";
      cluster.joinSeedNodes(
          network.seeds().stream()
              .map(seed -> AddressFromURIString.parse(system + JoinOptions.text(seed)))
              .toList());
    }
  }

  /** The {@code HOST:PORT} through which others can join. */
  public static String address(ActorSystem<?> system) {
    return system.address().getHost().orElseThrow()
        + ":"
        + system.address().getPort().orElseThrow();
  }

  /** Leaves gracefully, so that the others need not wait for the failure detector. */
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

  public static EngineException unanswered(JoinOptions network, Duration waited) {
    return new EngineException(
        503,
        "master_not_discovered_exception",
        "no cluster took this member in at %s within %d s: check the address, and that both sides have the same TLS set-up"
            .formatted(
                network.seeds().stream().map(JoinOptions::text).toList(), waited.toSeconds()));
  }
}
