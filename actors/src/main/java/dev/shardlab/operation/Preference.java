package dev.shardlab.operation;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ReplicaTraits;
import dev.shardlab.json.Wildcards;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Placement;
import dev.shardlab.shard.ShardId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code preference} of a search: which shards it reads, and in what order it tries their
 * copies.
 *
 * @param shards the only shard numbers to search, or none for all
 * @param copies a keyword such as {@code _local}, any other text to keep to the same copies, or
 *     empty
 */
public record Preference(Set<Integer> shards, String copies) {
  public static final Preference NONE = new Preference(Set.of(), "");

  private static final Pattern SHARDS =
      Pattern.compile("_shards:(\\d{1,9}(?:,\\d{1,9})*+)(?:\\|(.*))?");
  private static final Set<String> BY_NODE =
      Set.of("_local", "_only_local", "_prefer_nodes:", "_only_nodes:");
  private static final Set<String> BY_ROLE =
      Set.of("_primary", "_primary_first", "_replica", "_replica_first");

  public static Preference parse(String text) {
    Matcher parts = SHARDS.matcher(text);
    return parts.matches()
        ? new Preference(
            Stream.of(parts.group(1).split(","))
                .map(Integer::valueOf)
                .collect(Collectors.toUnmodifiableSet()),
            requireNonNullElse(parts.group(2), ""))
        : new Preference(Set.of(), text);
  }

  void checkFor(Engine engine) {
    boolean known =
        BY_NODE.contains(keyword())
            || (BY_ROLE.contains(keyword()) && engine.has(ReplicaTraits.PREFERENCE_BY_ROLE));
    if (copies.startsWith("_") && !known) {
      throw EngineException.illegalArgument("no Preference for [" + copies + "]");
    }
  }

  boolean reads(int shard) {
    return shards.isEmpty() || shards.contains(shard);
  }

  /**
   * The nodes to try, in order. Without a preference, {@code seed} spreads searches over those that
   * do not lag.
   */
  List<Integer> order(ShardId shard, Placement placement, Session session, long seed) {
    int localNode = session.node();
    List<Integer> nodes = placement.activeNodes();
    Collections.sort(nodes);
    long start = copies.isEmpty() || copies.startsWith("_") ? seed : copies.hashCode();
    Collections.rotate(nodes, Math.floorMod(start + shard.shard(), Math.max(1, nodes.size())));
    return switch (keyword()) {
      case "" -> nodes.size() > 1 ? first(nodes, node -> !session.isSlow(node)) : nodes;
      case "_local" -> first(nodes, node -> node == localNode);
      case "_only_local" -> required(shard, only(nodes, node -> node == localNode));
      case "_prefer_nodes:" -> first(nodes, this::names);
      case "_only_nodes:" -> required(shard, only(nodes, this::names));
      case "_primary" -> only(nodes, placement::hasPrimaryOn);
      case "_primary_first" -> first(nodes, placement::hasPrimaryOn);
      case "_replica" -> only(nodes, node -> !placement.hasPrimaryOn(node));
      case "_replica_first" -> first(nodes, node -> !placement.hasPrimaryOn(node));
      default -> nodes;
    };
  }

  private String keyword() {
    return copies.contains(":") ? copies.substring(0, copies.indexOf(':') + 1) : copies;
  }

  private String criteria() {
    return copies.substring(copies.indexOf(':') + 1);
  }

  private boolean names(int node) {
    return Stream.of(criteria().split(","))
        .anyMatch(pattern -> Wildcards.matches(pattern, NodeNames.of(node)));
  }

  private List<Integer> required(ShardId shard, List<Integer> nodes) {
    if (nodes.isEmpty()) {
      throw EngineException.illegalArgument(
          "no data nodes with criteria [%s] found for shard: [%s][%d]"
              .formatted(criteria(), shard.index(), shard.shard()));
    }
    return nodes;
  }

  private static List<Integer> only(List<Integer> nodes, Predicate<Integer> wanted) {
    return nodes.stream().filter(wanted).toList();
  }

  private static List<Integer> first(List<Integer> nodes, Predicate<Integer> wanted) {
    return nodes.stream().sorted(Comparator.comparing(node -> !wanted.test(node))).toList();
  }
}
