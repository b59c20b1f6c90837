package dev.shardlab.ingest.pipeline;

import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.script.IngestScript;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A processor with the options that every processor has.
 *
 * @param conditionSource the text of {@code condition}
 */
record PipelineStep(
    String type,
    @Nullable String tag,
    @Nullable String description,
    @Nullable IngestScript condition,
    String conditionSource,
    boolean ignoresFailure,
    List<PipelineStep> onFailure,
    IngestProcessor processor) {}
