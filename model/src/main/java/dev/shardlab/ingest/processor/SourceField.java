package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.util.function.BiConsumer;

/**
 * The {@code field} that a processor reads, with {@code ignore_missing}.
 *
 * @param ifNull ends the error for a null value, which each processor words in its own way
 */
record SourceField(String path, boolean ignoresMissing, String ifNull) {
  static SourceField parse(ProcessorOptions options, String ifNull) {
    return new SourceField(options.string("field"), options.ignoresMissing(), ifNull);
  }

  /** Does nothing if the value is missing or null, and may be. */
  <T> IngestProcessor reading(Class<T> type, BiConsumer<IngestDocument, T> work) {
    return document -> {
      T value = document.get(path, type, ignoresMissing);
      if (value != null) {
        work.accept(document, value);
      } else if (!ignoresMissing) {
        throw EngineException.illegalArgument("field [" + path + "] is null, cannot " + ifNull);
      }
    };
  }
}
