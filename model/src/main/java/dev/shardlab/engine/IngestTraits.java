package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;

/** How the engines differ in ingest pipelines and data streams. */
public final class IngestTraits {
  /** Options such as a pipeline's {@code _meta} and {@code copy_from} in {@code set}. */
  public static final Trait ELASTIC_OPTIONS = Trait.since(ES7).droppedIn(OS2);

  /**
   * The processors {@code copy} and {@code remove_by_pattern}, its own {@code fingerprint}, and
   * options such as {@code exclude_field}.
   */
  public static final Trait OPENSEARCH_PROCESSORS = Trait.since(OS2);

  /** A failure handler is told the pipeline even if no other called it. */
  public static final Trait ALWAYS_NAMES_FAILED_PIPELINE = Trait.since(ES7).droppedIn(OS2);

  /** A document has a {@code _version} even if its request gave none. */
  public static final Trait ALWAYS_HAS_VERSION = Trait.since(ES8);

  /** A pipeline that an index names cannot be deleted. */
  public static final Trait KEEPS_PIPELINE_IN_USE = Trait.since(ES7).droppedIn(OS2);

  /** The name of a backing index has the day of its creation. */
  public static final Trait DATED_BACKING_INDICES = Trait.since(ES7).droppedIn(OS2);

  /** A template may name the timestamp field of its data streams. */
  public static final Trait CUSTOM_TIMESTAMP_FIELD = Trait.since(OS2);

  /** Resolving a name that nothing has is an error. */
  public static final Trait RESOLVE_REQUIRES_NAME = Trait.since(ES8);

  private IngestTraits() {}
}
