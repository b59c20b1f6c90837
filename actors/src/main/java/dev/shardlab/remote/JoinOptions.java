package dev.shardlab.remote;

import dev.shardlab.engine.EngineException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a JVM takes part in a cluster of several.
 *
 * @param own where it listens, and where the others reach it; port 0 is any free one
 * @param seeds members to join through; none starts a new cluster
 * @param detection about how long a silent member stays in the cluster
 * @param guest whether it only sends requests: it holds no shard, and has no say in a split
 */
public record JoinOptions(
    InetSocketAddress own,
    List<InetSocketAddress> seeds,
    @Nullable Tls tls,
    Duration detection,
    boolean guest) {
  private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):(\\d{1,5})");
  private static final int LAST_PORT = 65_535;

  public JoinOptions {
    if (own.getAddress().isAnyLocalAddress()) {
      throw EngineException.illegalArgument(
          "the cluster port needs one address at which the other members reach it, not ["
              + hostOf(own)
              + "]");
    }
    for (InetSocketAddress address : Stream.concat(Stream.of(own), seeds.stream()).toList()) {
      if (tls == null && !address.getAddress().isLoopbackAddress()) {
        throw EngineException.illegalArgument(
            "[" + hostOf(address) + "] is not a loopback address, so the cluster needs mutual TLS");
      }
    }
    if (seeds.contains(own)) {
      throw EngineException.illegalArgument("a member cannot join itself at [" + text(own) + "]");
    }
    if (detection.toSeconds() < 1 || detection.compareTo(Duration.ofHours(1)) > 0) {
      throw EngineException.illegalArgument("[detection] must be from 1s to 1h");
    }
  }

  /** Reads {@code HOST:PORT}. */
  public static InetSocketAddress address(String text) {
    Matcher parts = HOST_AND_PORT.matcher(text);
    if (!parts.matches()) {
      throw EngineException.illegalArgument("a member's address is HOST:PORT, not [" + text + "]");
    }
    return address(parts.group(1), Integer.parseInt(parts.group(2)));
  }

  public static InetSocketAddress address(String host, int port) {
    if (port < 0 || port > LAST_PORT) {
      throw EngineException.illegalArgument(
          "a cluster port must be from 0 to " + LAST_PORT + ", not " + port);
    }
    InetSocketAddress address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw EngineException.illegalArgument("unknown host [" + host + "]");
    }
    return address;
  }

  /** A member that is silent for longer counts as unreachable, and is removed if it stays so. */
  Duration longestPause() {
    return detection.multipliedBy(2).dividedBy(3);
  }

  static String text(InetSocketAddress address) {
    return hostOf(address) + ":" + address.getPort();
  }

  /** In digits, since Artery takes two names of one host for two hosts. */
  static String hostOf(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    return host.contains(":") ? "[" + host + "]" : host;
  }
}
