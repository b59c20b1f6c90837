package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Placement;
import dev.shardlab.metadata.Template;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.StoreStats;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code _cat} pages. */
record CatHandlers(Cluster cluster) {
  void register(Router router) {
    new CatNodeHandlers(cluster).register(router);
    new CatSegmentHandlers(cluster).register(router);
    CatTable.register(
        router,
        "indices /_cat/indices/{index}",
        this::indices,
        "health pri include_unloaded_segments " + RestRequest.INDICES_OPTIONS);
    CatTable.register(router, "shards /_cat/shards/{index}", this::shards, "");
    CatTable.register(
        router, "recovery /_cat/recovery/{index}", this::recovery, "active_only detailed index");
    CatTable.register(router, "count /_cat/count/{index}", this::count, "");
    CatTable.register(router, "aliases /_cat/aliases/{name}", this::aliases, "expand_wildcards");
    CatTable.register(router, "templates /_cat/templates/{name}", this::templates, "");
    CatTable.register(router, "health", request -> health(), "").lacks("ts=true");

    CatTable.register(
        router,
        "tasks",
        request ->
            new CatTable(
                "action,ac task_id,ti parent_task_id,pti type,ty start_time,start timestamp,ts running_time,time ip,i node,n"),
        "actions detailed nodes parent_task_id");
    CatTable.register(
        router, "plugins", request -> new CatTable("name,n component,c version,v"), "");
    CatTable.register(router, "repositories", request -> new CatTable("id type,t"), "");
    CatTable.register(
        router,
        "pending_tasks",
        request -> new CatTable("insertOrder,o timeInQueue,t priority,p source,s"),
        "");
    List<String> pages =
        List.of(
            "aliases",
            "allocation",
            "count",
            "health",
            "indices",
            "master",
            "nodes",
            "pending_tasks",
            "plugins",
            "recovery",
            "repositories",
            "segments",
            "shards",
            "tasks",
            "templates");
    router.add(
        "GET /_cat",
        request -> new Answer.Text(200, "=^.^=\n/_cat/" + String.join("\n/_cat/", pages) + "\n"),
        "help s");
  }

  private CatTable indices(RestRequest request) {
    CatTable table =
        new CatTable(
            "health,h status,s index,i,idx uuid,id pri,p rep,r docs.count,dc docs.deleted,dd (creation.date,cd) (creation.date.string,cds) store.size,ss pri.store.size");
    for (List<Broadcast.Part<ShardStats>> shards :
        ShardStats.byIndex(
            cluster.execute(
                ShardStats.of(request.indices(IndexPattern.Expand.VISIBLE)).includingClosed()))) {
      IndexMetadata index = shards.get(0).index();
      StoreStats store = ShardStats.sum(ShardStats.primaries(shards)).store();
      String health = ShardHealth.of(List.of(index)).status();

      if (request.selects("health", health)) {
        table.add(
            health,
            index.closed() ? "close" : "open",
            index.name(),
            index.uuid(),
            (long) index.shardCount(),
            index.copyCount() - 1,
            index.closed() ? null : store.documents(),
            index.closed() ? null : store.deletedDocuments(),
            index.creationMillis(),
            index.creationDate(),
            index.closed() ? null : new CatTable.Bytes(ShardStats.sum(shards).store().bytes()),
            index.closed() ? null : new CatTable.Bytes(store.bytes()));
      }
    }
    return table;
  }

  private CatTable shards(RestRequest request) {
    CatTable table =
        new CatTable(
            "index,i,idx shard,s,sh prirep,p,pr state,st docs,d,dc store,sto ip node,n (id)");
    for (Broadcast.Part<ShardStats> part :
        cluster.execute(ShardStats.of(request.indices()).includingClosed())) {
      IndexMetadata index = part.index();
      StoreStats store = ShardStats.sum(List.of(part)).store();
      Placement placement = index.placement(part.shard());
      List<Integer> active = placement.activeNodes();
      if (!active.isEmpty()) {
        table.add(
            index.name(),
            part.shard(),
            part.primary() ? "p" : "r",
            "STARTED",
            store.documents(),
            new CatTable.Bytes(store.bytes()),
            ClusterHandlers.HOST,
            NodeNames.of(part.node()),
            NodeNames.of(part.node()));
      }
      if (active.isEmpty() || part.node() == active.get(active.size() - 1)) {
        addInactiveCopies(table, index, part.shard());
      }
    }
    return table;
  }

  private static void addInactiveCopies(CatTable table, IndexMetadata index, int shard) {
    for (int node : index.placement(shard).nodes(Copy.Status.REBUILDING)) {
      table.add(
          index.name(),
          shard,
          "r",
          "INITIALIZING",
          null,
          null,
          ClusterHandlers.HOST,
          NodeNames.of(node),
          NodeNames.of(node));
    }
    ShardHealth health = ShardHealth.of(index, shard);
    for (long copy = 0; copy < health.unassignedShards(); copy++) {
      String role = copy == 0 && health.activePrimaries() == 0 ? "p" : "r";
      table.add(index.name(), shard, role, "UNASSIGNED", null, null, null, null, null);
    }
  }

  /** A replica is filled from memory, so no file is ever copied. */
  private CatTable recovery(RestRequest request) {
    CatTable table =
        new CatTable(
            "index,i,idx shard,s,sh type,ty stage,st source_host,shost source_node,snode target_host,thost target_node,tnode repository,rep snapshot,snap files,f files_recovered,fr files_percent,fp files_total,tf");
    for (IndexMetadata index : request.indices().indices(cluster.state())) {
      for (int shard = 0; shard < index.shardCount(); shard++) {
        Placement placement = index.placement(shard);
        for (Copy copy : placement.copies()) {
          boolean done = copy.status() != Copy.Status.REBUILDING;
          if (copy.status() == Copy.Status.AWAY || (done && request.flag("active_only", false))) {
            continue;
          }
          Copy source = placement.hasPrimaryOn(copy.node()) ? null : placement.primary();
          table.add(
              index.name(),
              shard,
              source == null ? "empty_store" : "peer",
              done ? "done" : "index",
              source == null ? "n/a" : ClusterHandlers.HOST,
              source == null ? "n/a" : NodeNames.of(source.node()),
              ClusterHandlers.HOST,
              NodeNames.of(copy.node()),
              "n/a",
              "n/a",
              0,
              0,
              "0.0%",
              0);
        }
      }
    }
    return table;
  }

  private CatTable count(RestRequest request) {
    CatTable table = new CatTable("epoch,t timestamp,ts count,dc");
    SearchResponse response =
        cluster.search(
            request.has("index") ? String.join(",", request.indexNames()) : "_all",
            Json.object().put("size", 0).put("track_total_hits", true));
    table.add(epoch(), timestamp(), response.hits().total());
    return table;
  }

  private CatTable aliases(RestRequest request) {
    CatTable table =
        new CatTable(
            "alias,a index,i,idx filter,f routing.index,ri routing.search,rs is_write_index,w");
    for (IndexMetadata index : cluster.state().indices().values()) {
      index
          .aliases()
          .forEach(
              (name, alias) -> {
                if (request.selects("name", name)) {
                  table.add(
                      name,
                      index.name(),
                      alias.filter() == null ? "-" : "*",
                      orDash(alias.indexRouting()),
                      orDash(alias.searchRouting()),
                      orDash(alias.writeIndex()));
                }
              });
    }
    return table;
  }

  private CatTable templates(RestRequest request) {
    CatTable table = new CatTable("name,n index_patterns,t order,o,p version,v composed_of,c");
    for (Template template : cluster.state().templates().all()) {
      if (template.kind() != Template.Kind.COMPONENT && request.selects("name", template.name())) {
        table.add(
            template.name(),
            template.patterns(),
            template.rank(),
            template.extras().get("version"),
            template.kind() == Template.Kind.LEGACY ? "" : template.components());
      }
    }
    return table;
  }

  private CatTable health() {
    CatTable table =
        new CatTable(
            "epoch,t timestamp,ts cluster,cl status,st node.total,nt node.data,nd shards,sh pri,p relo,r init,i unassign,u pending_tasks,pt max_task_wait_time,mtwt active_shards_percent,asp");
    ClusterState state = cluster.state();
    ShardHealth health = ShardHealth.of(List.copyOf(state.indices().values()));
    int nodes = state.roster().members().size();
    String percent = String.format(Locale.ROOT, "%.1f%%", health.activePercent());
    table.add(
        epoch(),
        timestamp(),
        ClusterHandlers.CLUSTER_NAME,
        health.status(),
        nodes,
        nodes,
        health.activeShards(),
        health.activePrimaries(),
        health.relocatingShards(),
        health.initializingShards(),
        health.unassignedShards(),
        0,
        "-",
        percent);
    return table;
  }

  private String epoch() {
    return String.valueOf(cluster.options().clock().instant().getEpochSecond());
  }

  private String timestamp() {
    return DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT)
        .format(LocalTime.ofInstant(cluster.options().clock().instant(), ZoneOffset.UTC));
  }

  private static String orDash(@Nullable Object value) {
    return Objects.toString(value, "-");
  }
}
