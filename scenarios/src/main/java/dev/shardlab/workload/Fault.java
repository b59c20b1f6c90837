package dev.shardlab.workload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.json.Options;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Something that happens to the modelled hardware, and lasts until another fault undoes it.
 *
 * @param description such as "node 1 stops"
 */
public record Fault(String description, Consumer<Simulation> action) {
  private static final List<String> KINDS =
      List.of("slow", "stop", "restart", "partition", "heal", "lose");
  private static final int MAX_SLOWDOWN = 1_000_000;

  /** A fault at a time after the start of a workload. */
  public record Scheduled(Duration at, Fault fault) {}

  /** Reads options such as {@code {slow: 1, by: 10}} for a cluster of so many nodes. */
  public static Fault parse(Options options, int nodes) {
    List<String> kinds = KINDS.stream().filter(options::has).toList();
    if (kinds.size() != 1) {
      throw options.missing("needs exactly one of " + String.join(", ", KINDS));
    }
    return switch (kinds.get(0)) {
      case "slow" -> slow(node(options, "slow", options.required("slow"), nodes), options);
      case "stop" -> {
        int node = node(options, "stop", options.required("stop"), nodes);
        yield new Fault("node " + node + " stops", simulation -> simulation.stop(node));
      }
      case "restart" -> {
        int node = node(options, "restart", options.required("restart"), nodes);
        yield new Fault(
            "node " + node + " starts again, empty", simulation -> simulation.restart(node));
      }
      case "partition" -> partition(options, nodes);
      case "lose" -> lose(options);
      default -> {
        if (!options.flag("heal", true)) {
          throw options.invalid("heal", "true");
        }
        yield new Fault("the partition heals", Simulation::heal);
      }
    };
  }

  private static Fault slow(int node, Options options) {
    double factor = options.number("by", 10);
    if (!(factor >= 1 && factor <= MAX_SLOWDOWN)) {
      throw options.invalid("by", "a factor from 1 to " + MAX_SLOWDOWN);
    }
    String change =
        factor == 1
            ? " is at full speed again"
            : " slows down by a factor of " + plain(BigDecimal.valueOf(factor));
    return new Fault("node " + node + change, simulation -> simulation.slow(node, factor));
  }

  private static Fault partition(Options options, int nodes) {
    Set<Integer> side = new TreeSet<>();
    options
        .list("partition")
        .forEach(number -> side.add(node(options, "partition", number, nodes)));
    if (side.isEmpty() || side.size() == nodes) {
      throw options.invalid("partition", "some of the nodes, but not all");
    }
    return new Fault(
        "a partition cuts off the nodes " + side, simulation -> simulation.partition(side));
  }

  private static Fault lose(Options options) {
    double share = options.number("lose", 0);
    if (!(share >= 0 && share <= 1)) {
      throw options.invalid("lose", "a share from 0 to 1");
    }
    return new Fault(
        plain(BigDecimal.valueOf(share).movePointRight(2))
            + "% of the messages between nodes are lost",
        simulation -> simulation.lose(share));
  }

  private static int node(Options options, String name, JsonNode number, int nodes) {
    if (!number.isInt() || number.asInt() < 0 || number.asInt() >= nodes) {
      throw options.invalid(name, "a node's number, from 0 to " + (nodes - 1));
    }
    return number.asInt();
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
