package dev.shardlab.ingest;

/**
 * One step of a pipeline. It fails by throwing an {@code EngineException}, and is confined to one
 * thread.
 */
public interface IngestProcessor {
  void process(IngestDocument document);
}
