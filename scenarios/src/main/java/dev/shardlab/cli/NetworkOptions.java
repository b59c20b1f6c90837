package dev.shardlab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.input.InputException;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.remote.Tls;
import dev.shardlab.time.Durations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command joins a cluster of several JVMs, or founds one. */
final class NetworkOptions {
  private static final String PASSWORD = "SHARDLAB_TLS_PASSWORD";

  @Option(
      names = "--join",
      paramLabel = "HOST:PORT",
      split = ",",
      description = "Join the distributed cluster that has a member at this cluster port.")
  List<String> seeds = new ArrayList<>();

  @Option(
      names = "--cluster-port",
      paramLabel = "PORT",
      description =
          "Where other JVMs reach this one. Without --join, serve founds a cluster. Default: a free one.")
  @Nullable Integer port;

  @Option(
      names = "--cluster-host",
      paramLabel = "ADDRESS",
      description =
          "The address of the cluster port. Any but a loopback one needs TLS. Default: 127.0.0.1.")
  @Nullable String host;

  @Option(
      names = "--tls-keystore",
      paramLabel = "FILE",
      description =
          "This member's key, for mutual TLS on the cluster port. "
              + PASSWORD
              + " holds its password.")
  @Nullable Path keyStore;

  @Option(
      names = "--tls-truststore",
      paramLabel = "FILE",
      description = "The certificates that other members are trusted by. Default: the key store.")
  @Nullable Path trustStore;

  @Option(
      names = "--detection",
      paramLabel = "TIME",
      description = "How long a silent member stays in the cluster. Default: 10s.")
  @Nullable String detection;

  /** For a JVM that holds shards. Null if it is to be a cluster by itself. */
  @Nullable JoinOptions member(Terminal terminal) {
    return seeds.isEmpty() && port == null
        ? none("--cluster-port or --join")
        : network(terminal, false);
  }

  /** For a JVM that only uses the cluster. Null if there is none to join. */
  @Nullable JoinOptions guest(Terminal terminal) {
    return seeds.isEmpty() ? none("--join") : network(terminal, true);
  }

  private @Nullable JoinOptions none(String needed) {
    if (Stream.of(port, host, keyStore, trustStore, detection).anyMatch(Objects::nonNull)) {
      throw new InputException("the options of a distributed cluster need " + needed);
    }
    return null;
  }

  private JoinOptions network(Terminal terminal, boolean guest) {
    return new JoinOptions(
        JoinOptions.address(requireNonNullElse(host, "127.0.0.1"), requireNonNullElse(port, 0)),
        seeds.stream().map(JoinOptions::address).toList(),
        tls(terminal.environment().get(PASSWORD)),
        Durations.parse(requireNonNullElse(detection, "10s"), "detection"),
        guest);
  }

  private @Nullable Tls tls(@Nullable String password) {
    if (keyStore == null && trustStore == null) {
      return null;
    }
    if (keyStore == null || password == null) {
      throw new InputException("TLS needs --tls-keystore, and its password in " + PASSWORD);
    }
    return new Tls(keyStore, requireNonNullElse(trustStore, keyStore), password);
  }
}
