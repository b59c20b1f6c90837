package dev.shardlab.rest;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.Placement;
import dev.shardlab.metadata.Roster;
import dev.shardlab.metadata.Template;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code _cat} pages. */
record CatHandlers(Cluster cluster) {
  void register(Router router) {
    page(
        router,
        "indices /_cat/indices/{index}",
        this::indices,
        "health pri include_unloaded_segments " + RestRequest.INDICES_OPTIONS);
    page(router, "shards /_cat/shards/{index}", this::shards, "");
    page(router, "segments /_cat/segments/{index}", this::segments, "");
    page(router, "count /_cat/count/{index}", this::count, "");
    page(router, "aliases /_cat/aliases/{name}", this::aliases, "expand_wildcards");
    page(router, "templates /_cat/templates/{name}", this::templates, "");
    page(router, "health", request -> health(), "").lacks("ts=true");
    page(router, "nodes", request -> nodes(), "full_id");
    page(
        router,
        "tasks",
        request ->
            new CatTable(
                "action,ac task_id,ti parent_task_id,pti type,ty start_time,start timestamp,ts running_time,time ip,i node,n"),
        "actions detailed nodes parent_task_id");
    page(router, "plugins", request -> new CatTable("name,n component,c version,v"), "");
    page(router, "repositories", request -> new CatTable("id type,t"), "");
    page(
        router,
        "pending_tasks",
        request -> new CatTable("insertOrder,o timeInQueue,t priority,p source,s"),
        "");
    List<String> pages =
        List.of(
            "aliases",
            "count",
            "health",
            "indices",
            "nodes",
            "pending_tasks",
            "plugins",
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

  private static RouteParameters page(
      Router router, String paths, Function<RestRequest, CatTable> table, String parameters) {
    return router.add(
        "GET /_cat/" + paths,
        request -> table.apply(request).answer(request),
        CatTable.PARAMETERS,
        RestRequest.TIMEOUTS,
        "local",
        parameters);
  }

  private CatTable indices(RestRequest request) {
    CatTable table =
        new CatTable(
            "health,h status,s index,i,idx uuid,id pri,p rep,r docs.count,dc docs.deleted,dd store.size,ss pri.store.size");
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
            index.closed() ? null : new CatTable.Bytes(ShardStats.sum(shards).store().bytes()),
            index.closed() ? null : new CatTable.Bytes(store.bytes()));
      }
    }
    return table;
  }

  private CatTable shards(RestRequest request) {
    CatTable table =
        new CatTable("index,i,idx shard,s,sh prirep,p,pr state,st docs,d,dc store,sto ip node,n");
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
          NodeNames.of(node));
    }
    ShardHealth health = ShardHealth.of(index, shard);
    for (long copy = 0; copy < health.unassignedShards(); copy++) {
      String role = copy == 0 && health.activePrimaries() == 0 ? "p" : "r";
      table.add(index.name(), shard, role, "UNASSIGNED", null, null, null, null);
    }
  }

  private CatTable segments(RestRequest request) {
    CatTable table =
        new CatTable(
            "index,i,idx shard,s,sh prirep,p,pr ip segment,seg docs.count,dc docs.deleted,dd size,si");
    for (Broadcast.Part<List<StoreStats>> part :
        cluster.execute(
            Broadcast.toCopies(
                request.indices(),
                (session, copy) -> session.execute(copy, new StoreTask.MeasureSegments())))) {
      int number = 0;
      for (StoreStats segment : requireNonNullElse(part.outcome().value(), List.<StoreStats>of())) {
        String name = "_" + Integer.toString(number++, Character.MAX_RADIX);
        table.add(
            part.index().name(),
            part.shard(),
            part.primary() ? "p" : "r",
            ClusterHandlers.HOST,
            name,
            segment.documents(),
            segment.deletedDocuments(),
            new CatTable.Bytes(segment.bytes()));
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

  private CatTable nodes() {
    CatTable table = new CatTable("ip,i node.role,r master,m,cluster_manager name,n version,v");
    Roster roster = cluster.state().roster();
    for (int node : roster.nodes()) {
      table.add(
          ClusterHandlers.HOST,
          "dm",
          roster.isMaster(node) ? "*" : "-",
          NodeNames.of(node),
          cluster.options().engine().version());
    }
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
