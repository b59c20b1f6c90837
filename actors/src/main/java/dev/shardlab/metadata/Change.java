package dev.shardlab.metadata;

import dev.shardlab.engine.Engine;
import java.util.SplittableRandom;

/** A change to the cluster state. It is data, so it can be sent to a master on another node. */
public sealed interface Change
    permits CreateIndex,
        DeleteIndices,
        OpenOrClose,
        Rollover,
        PutMapping,
        AddFields,
        PutSettings,
        UpdateAliases,
        PutTemplate,
        DeleteTemplates,
        PutScript,
        PutPipeline,
        CreateDataStream,
        RolloverDataStream,
        DeleteDataStreams,
        ClearMetadata,
        ReportCopy,
        RestoreMetadata,
        PutClusterSettings {

  /** What the master knows beside the state. */
  record Context(Engine engine, int nodeCount, long nowMillis, SplittableRandom random) {}

  /** The next state, or the same one if there is nothing to do. */
  ClusterState apply(ClusterState state, Context context);
}
