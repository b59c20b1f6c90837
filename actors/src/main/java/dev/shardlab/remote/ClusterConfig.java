package dev.shardlab.remote;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Pekko's settings for a member. */
final class ClusterConfig {
  /** The role of members that hold shards. Only they can be master, or count in a majority. */
  static final String DATA = "data";

  /** Begins the role that says what a member imitates, which must be the same on all. */
  static final String COMPATIBILITY = "compatibility ";

  private static final String FIXED =
      """
      # A JVM that is told to stop leaves first.
      pekko.jvm-shutdown-hooks = on
      pekko.actor {
        provider = cluster
        allow-java-serialization = off
      }
      pekko.remote {
        deployment.enable-allow-list = on
        artery.bind.bind-timeout = 30s
        artery.advanced.shutdown-flush-timeout = 300ms
        artery.ssl.config-ssl-engine {
          protocol = TLSv1.3
          enabled-algorithms = [TLS_AES_256_GCM_SHA384]
          require-mutual-authentication = on
        }
      }
      pekko.cluster {
        downing-provider-class = org.apache.pekko.cluster.sbr.SplitBrainResolverProvider
        split-brain-resolver {
          active-strategy = keep-majority
          keep-majority.role = data
          down-all-when-unstable = off
        }
        # Epochs and primary terms fence a removed member, so a new master need not wait for it to stop.
        down-removal-margin = 100ms
        allow-weakly-up-members = off
        jmx.enabled = off
        periodic-tasks-initial-delay = 100ms
        gossip-interval = 300ms
        leader-actions-interval = 200ms
        unreachable-nodes-reaper-interval = 200ms
        seed-node-timeout = 1s
        failure-detector.heartbeat-interval = 500ms
        singleton.hand-over-retry-interval = 200ms
        singleton.min-number-of-hand-over-retries = 75
      }
      """;

  private ClusterConfig() {}

  static Config of(JoinOptions network, String compatibility, int threads) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("actor.default-dispatcher.fork-join-executor.parallelism-min", threads);
    settings.put("actor.default-dispatcher.fork-join-executor.parallelism-max", threads);
    settings.put("actor.serializers.frames", FrameSerializer.class.getName());
    settings.put("actor.serialization-bindings.\"" + Frame.class.getName() + "\"", "frames");
    settings.put("remote.artery.canonical.hostname", JoinOptions.hostOf(network.own()));
    settings.put("remote.artery.canonical.port", network.own().getPort());
    settings.put(
        "cluster.roles",
        network.guest()
            ? List.of(COMPATIBILITY + compatibility)
            : List.of(COMPATIBILITY + compatibility, DATA));

    settings.put("cluster.failure-detector.acceptable-heartbeat-pause", network.longestPause());
    settings.put(
        "cluster.split-brain-resolver.stable-after",
        network.detection().minus(network.longestPause()));
    Tls tls = network.tls();
    if (tls != null) {
      String engine = "remote.artery.ssl.config-ssl-engine.";
      settings.put("remote.artery.transport", "tls-tcp");
      settings.put(engine + "key-store", tls.keyStore().toString());
      settings.put(engine + "trust-store", tls.trustStore().toString());
      Stream.of("key-store-password", "key-password", "trust-store-password")
          .forEach(name -> settings.put(engine + name, tls.password()));
    }
    return ConfigFactory.parseMap(settings)
        .atKey("pekko")
        .withFallback(ConfigFactory.parseString(FIXED));
  }
}
