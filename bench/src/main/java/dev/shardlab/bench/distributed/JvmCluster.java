package dev.shardlab.bench.distributed;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** The members of one cluster, each on free ports. */
final class JvmCluster implements AutoCloseable {
  private final List<String> options;
  private final Map<String, String> environment;
  private final List<MemberProcess> members = new CopyOnWriteArrayList<>();

  /**
   * @param options of the cluster port, for every JVM
   */
  JvmCluster(List<String> options, Map<String, String> environment) {
    this.options = options;
    this.environment = environment;
  }

  /** Starts members until there are so many, and waits until each takes requests. */
  void growTo(int size) {
    while (members.size() < size) {
      members.add(start("serve", "--port", "0", "--cluster-port", "0"));
    }
    members.forEach(MemberProcess::readiness);
  }

  /** Runs a command that joins the cluster, if there is one yet. */
  MemberProcess start(String... command) {
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.addAll(List.of("--format", "json"));
    arguments.addAll(options);
    if (!members.isEmpty()) {
      arguments.addAll(List.of("--join", members.get(0).clusterAddress()));
    }
    return new MemberProcess(arguments, environment);
  }

  /** The master, and then the others in the order in which they were started. */
  List<MemberProcess> masterFirst() {
    String master =
        members
            .get(0)
            .send("GET", "/_cat/nodes?format=json", "")
            .valueStream()
            .filter(node -> node.path("master").asText().equals("*"))
            .map(node -> node.path("name").asText())
            .collect(Collectors.joining());
    return members.stream()
        .sorted(Comparator.comparing(member -> !member.node().equals(master)))
        .toList();
  }

  List<MemberProcess> members() {
    return members;
  }

  void kill(MemberProcess member) {
    member.close();
    members.remove(member);
  }

  /** Waits until every member counts just the living, and these indices are green and at rest. */
  void settle(String indices) {
    String target =
        "/_cluster/health/%s?wait_for_status=green&wait_for_no_relocating_shards=true&wait_for_nodes=%d&timeout=60s"
            .formatted(indices, members.size());
    for (MemberProcess member : members) {
      JsonNode health = member.send("GET", target, "");
      if (health.path("timed_out").asBoolean(true)) {
        throw new IllegalStateException("the cluster did not settle: " + health);
      }
    }
  }

  @Override
  public void close() {
    members.forEach(MemberProcess::close);
  }
}
