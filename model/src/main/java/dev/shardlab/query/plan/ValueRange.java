package dev.shardlab.query.plan;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.segment.Snapshot;

/** Stored longs between two bounds, both included. */
public record ValueRange(String path, long from, long to) implements LookupPlan {
  @Override
  public DocSet docSet(FieldData data) {
    return data.between(from, to);
  }

  /** On a sorted index, {@link FieldData#between} accepts or skips all but two blocks whole. */
  @Override
  public boolean readsEachMatch(Snapshot snapshot) {
    return snapshot.mapping().indexSort().stream()
        .limit(1)
        .noneMatch(key -> key.field().path().equals(path));
  }
}
