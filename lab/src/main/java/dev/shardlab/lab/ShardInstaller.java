package dev.shardlab.lab;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.DocumentColumns;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.metadata.DocumentRouter;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardImages;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.Write;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills an empty index from columns, with the shards that {@link BulkLoader} would have left. */
final class ShardInstaller {
  private static final int REFUSED = -1;
  private static final int IDS_AT_ONCE = 1 << 14;

  private ShardInstaller() {}

  /** False, with nothing done, if the engine would refuse the id or the routing of a document. */
  static boolean install(Cluster cluster, IndexMetadata index, DocumentColumns columns) {
    Segment documents = columns.segment();
    int[] roots = documents.rootDocs();
    int[] shards = route(new DocumentRouter(index), columns, roots);
    int[] sizes = new int[index.shardCount()];
    for (int shard : shards) {
      if (shard == REFUSED) {
        return false;
      }
      sizes[shard]++;
    }
    int[][] docs = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int position = shards.length - 1; position >= 0; position--) {
      docs[shards[position]][--sizes[shards[position]]] =
          roots == null ? position : roots[position];
    }
    IntStream.range(0, docs.length)
        .mapToObj(
            shard -> {
              StoreTask<Long> task =
                  new StoreTask.Install(ShardImages.of(index.mapping(), documents, docs[shard]));
              return cluster.submit(session -> session.execute(ShardId.of(index, shard), task));
            })
        .toList()
        .forEach(cluster::await);
    return true;
  }

  private static int[] route(
      DocumentRouter router, DocumentColumns columns, int @Nullable [] roots) {
    Segment documents = columns.segment();
    boolean isRouted = documents.column(MetaFields.ROUTING).valueCount() > 0;
    int[] shards = new int[columns.size()];
    if (columns.hasCountedIds() && !isRouted && !router.requiresRouting()) {
      IntStream.rangeClosed(0, shards.length / IDS_AT_ONCE)
          .parallel()
          .map(part -> part * IDS_AT_ONCE)
          .forEach(
              from ->
                  router
                      .rules()
                      .routeCountedIds(from, Math.min(shards.length, from + IDS_AT_ONCE), shards));
      return shards;
    }
    Arrays.parallelSetAll(
        shards,
        position -> {
          int doc = roots == null ? position : roots[position];
          return shardOf(router, documents.id(doc), isRouted ? documents.routing(doc) : null);
        });
    return shards;
  }

  private static int shardOf(DocumentRouter router, String id, @Nullable String routing) {
    try {
      return id.isEmpty() || "".equals(routing) || Write.isTooLong(id)
          ? REFUSED
          : router.shardOf(id, routing);
    } catch (EngineException refused) {
      return REFUSED;
    }
  }
}
