package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;

/** How the engines differ in their REST API and in what they say about themselves. */
public final class RestTraits {
  /** Addresses may name a mapping type, and documents are reported with a {@code _type}. */
  public static final Trait MAPPING_TYPES = Trait.since(ES7).droppedIn(ES8, OS2);

  /** Responses carry {@code X-Elastic-Product}, without which the official clients stop. */
  public static final Trait PRODUCT_HEADER = Trait.since(ES7).droppedIn(OS2);

  /** A response is labelled with the vendor media type that the client asked for. */
  public static final Trait VENDOR_MEDIA_TYPES = Trait.since(ES8);

  /** Deleting indices by wildcard is refused unless a cluster setting allows it. */
  public static final Trait DELETE_REQUIRES_NAME = Trait.since(ES8);

  /** Field capabilities say whether a field is a metadata field. */
  public static final Trait METADATA_FIELD_FLAG = Trait.since(ES7).droppedIn(OS2);

  /** The version has a distribution, and the master is also called the cluster manager. */
  public static final Trait OPENSEARCH_NAMES = Trait.since(OS2);

  /** Cluster health counts unassigned primaries apart. */
  public static final Trait UNASSIGNED_PRIMARY_COUNT = Trait.since(ES8);

  /** A search without aggregations may skip all its shards. Elsewhere one is always searched. */
  public static final Trait SKIPS_EVERY_SHARD = Trait.since(ES8);

  /** The error for a request that no handler takes quotes its path without the query string. */
  public static final Trait NO_HANDLER_OMITS_QUERY = Trait.since(OS2);

  /** An empty first line of a multi-search is dropped, and is not its first header. */
  public static final Trait DROPS_EMPTY_FIRST_LINE = Trait.since(ES7).droppedIn(ES8);

  /** An update of aliases says whether any of its actions failed. */
  public static final Trait ALIAS_ERRORS_FLAG = Trait.since(ES8);

  /**
   * {@code GET _nodes} numbers the transport protocol and the index format apart from the release.
   */
  public static final Trait NUMBERED_FORMATS = Trait.since(ES8);

  /** Deleting a data stream that does not exist is acknowledged. */
  public static final Trait DELETES_MISSING_DATA_STREAM = Trait.since(OS2);

  /** A pattern that matches no snapshot repository is no error. */
  public static final Trait REPOSITORY_PATTERN_MAY_MISS = Trait.since(ES7).droppedIn(OS2);

  /** The answer to a rollover says whether it was lazy. */
  public static final Trait LAZY_ROLLOVER_FLAG = Trait.since(ES8);

  /**
   * A force merge may name both a number of segments and {@code only_expunge_deletes}, which wins.
   */
  public static final Trait MERGES_WITH_BOTH_OPTIONS = Trait.since(ES7).droppedIn(ES8);

  private RestTraits() {}
}
