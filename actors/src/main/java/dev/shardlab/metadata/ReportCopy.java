package dev.shardlab.metadata;

import java.util.ArrayList;
import java.util.List;

/**
 * A primary reports that another copy has caught up, or is stale and must be dropped. A report from
 * an earlier primary term is ignored.
 */
public record ReportCopy(String indexUuid, int shard, long term, long copyId, boolean inSync)
    implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    for (IndexMetadata index : state.indices().values()) {
      if (index.uuid().equals(indexUuid)) {
        List<Placement> placements = new ArrayList<>(index.placements());
        placements.set(shard, amend(placements.get(shard)));
        return state.withIndices(List.of(index.placed(index.copyCount(), placements)));
      }
    }
    return state;
  }

  private Placement amend(Placement placement) {
    if (placement.term() != term || placement.primary() == null) {
      return placement;
    }
    return new Placement(
        term,
        placement.copies().stream()
            .filter(copy -> inSync || copy.id() != copyId)
            .map(
                copy ->
                    copy.id() == copyId && copy.status() == Copy.Status.REBUILDING
                        ? copy.with(Copy.Status.ACTIVE)
                        : copy)
            .toList(),
        placement.leaving());
  }
}
