package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.SnapshotTask;
import dev.shardlab.shard.StoreStats;
import java.util.List;
import java.util.Objects;

/** The {@code _cat} pages on the segments of indices, and on those that points in time hold. */
record CatSegmentHandlers(Cluster cluster) {
  private static final String COLUMNS =
      "index,i,idx shard,s,sh prirep,p,pr ip (id) segment,seg docs.count,dc docs.deleted,dd size,si";

  void register(Router router) {
    CatTable.register(router, "segments /_cat/segments/{index}", this::ofIndices, "");
    if (cluster.options().engine().has(PointInTimeTraits.OPENSEARCH_API)) {
      CatTable.register(router, "pit_segments/_all", request -> ofPointsInTime(), "");
    }
  }

  private CatTable ofIndices(RestRequest request) {
    CatTable table = new CatTable(COLUMNS);
    Broadcast<List<StoreStats>> measure =
        Broadcast.toCopies(
            request.indices(),
            (session, copy) -> session.read(copy, new SnapshotTask.MeasureSegments(), null, false));
    cluster
        .execute(measure)
        .forEach(
            part ->
                add(
                    table,
                    part.index(),
                    part.shard(),
                    part.node(),
                    Objects.requireNonNullElse(part.outcome().value(), List.of())));
    return table;
  }

  private CatTable ofPointsInTime() {
    CatTable table = new CatTable(COLUMNS);
    for (SearchContext context :
        cluster.execute(session -> session.listContexts(SearchContext.Kind.POINT_IN_TIME))) {
      for (SearchScope.Target target : context.targets()) {
        IndexMetadata index = target.shard().indexIn(cluster.state());
        if (index != null && !target.nodes().isEmpty()) {
          CopyId copy = new CopyId(target.shard(), target.nodes().get(0));
          add(
              table,
              index,
              target.shard().shard(),
              copy.node(),
              cluster.execute(
                  session ->
                      session.read(
                          copy, new SnapshotTask.MeasureSegments(), context.lease(), true)));
        }
      }
    }
    return table;
  }

  private static void add(
      CatTable table, IndexMetadata index, int shard, int node, List<StoreStats> segments) {
    int number = 0;
    for (StoreStats segment : segments) {
      table.add(
          index.name(),
          shard,
          index.placement(shard).hasPrimaryOn(node) ? "p" : "r",
          ClusterHandlers.HOST,
          NodeNames.of(node),
          "_" + Integer.toString(number++, Character.MAX_RADIX),
          segment.documents(),
          segment.deletedDocuments(),
          new CatTable.Bytes(segment.bytes()));
    }
  }
}
