package dev.shardlab.ingest.pipeline;

import java.util.List;

/**
 * A compiled pipeline. Its scripts hold their variables, so it belongs to one {@link
 * PipelineRunner}.
 */
record IngestPipeline(String id, List<PipelineStep> steps, List<PipelineStep> onFailure) {}
