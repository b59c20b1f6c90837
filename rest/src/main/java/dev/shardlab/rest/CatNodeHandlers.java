package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Roster;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code _cat} pages on nodes. Figures of the host are null for a node in another JVM. */
record CatNodeHandlers(Cluster cluster) {
  void register(Router router) {
    CatTable.register(router, "nodes", request -> nodes(), "full_id");
    CatTable.register(router, "allocation /_cat/allocation/{node}", this::allocation, "");
    CatTable.register(
        router,
        isOpenSearch() ? "master /_cat/cluster_manager" : "master",
        request -> master(),
        "");
  }

  private CatTable nodes() {
    CatTable table =
        new CatTable(
            "ip,i node.role,r,role "
                + (isOpenSearch() ? "cluster_manager,cm,m,master" : "master,m,cluster_manager")
                + " name,n version,v (id,nodeId) (pid,p) (heap.current,hc) (heap.percent,hp) (heap.max,hm) (ram.percent,rp) (cpu) (load_1m,l) (load_5m) (load_15m)");
    Roster roster = cluster.state().roster();
    HostStats host = HostStats.read();
    for (int node : roster.nodes()) {
      List<@Nullable Object> row =
          new ArrayList<>(
              List.of(
                  ClusterHandlers.HOST,
                  "dm",
                  roster.isMaster(node) ? "*" : "-",
                  NodeNames.of(node),
                  cluster.options().engine().version(),
                  NodeNames.of(node)));
      if (HostStats.describes(cluster, node)) {
        row.addAll(
            List.of(
                host.pid(),
                new CatTable.Bytes(host.heap().used()),
                host.heap().percent(),
                new CatTable.Bytes(host.heap().total()),
                host.memory().percent(),
                host.cpuPercent()));
        row.addAll(host.loadAverages());
      }
      table.add(row.toArray());
    }
    return table;
  }

  /** Indices live on the heap, so that is their disk. */
  private CatTable allocation(RestRequest request) {
    CatTable table =
        new CatTable(
            "shards,s disk.indices,di host,h ip node,n disk.used,du disk.avail,da disk.total,dt disk.percent,dp");
    List<Broadcast.Part<ShardStats>> parts = StatsHandlers.ofAllShards(cluster);
    HostStats.Usage heap = HostStats.read().heap();
    for (int node : cluster.state().roster().nodes()) {
      if (request.selects("node", NodeNames.of(node))) {
        List<Broadcast.Part<ShardStats>> own =
            parts.stream().filter(part -> part.node() == node).toList();
        List<@Nullable Object> row =
            new ArrayList<>(
                List.of(
                    (long) own.size(),
                    new CatTable.Bytes(ShardStats.sum(own).store().bytes()),
                    ClusterHandlers.HOST,
                    ClusterHandlers.HOST,
                    NodeNames.of(node)));
        if (HostStats.describes(cluster, node)) {
          row.addAll(
              List.of(
                  new CatTable.Bytes(heap.used()),
                  new CatTable.Bytes(heap.free()),
                  new CatTable.Bytes(heap.total()),
                  heap.percent()));
        }
        table.add(row.toArray());
      }
    }
    long unassigned =
        ShardHealth.of(List.copyOf(cluster.state().indices().values())).unassignedShards();
    if (unassigned > 0) {
      table.add(unassigned, null, null, null, "UNASSIGNED");
    }
    return table;
  }

  private CatTable master() {
    CatTable table = new CatTable("id host,h ip node,n");
    Roster roster = cluster.state().roster();
    roster.nodes().stream()
        .filter(roster::isMaster)
        .map(NodeNames::of)
        .forEach(name -> table.add(name, ClusterHandlers.HOST, ClusterHandlers.HOST, name));
    return table;
  }

  private boolean isOpenSearch() {
    return cluster.options().engine().has(RestTraits.OPENSEARCH_NAMES);
  }
}
