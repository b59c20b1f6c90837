package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

import java.util.Map;
import java.util.Objects;

/** How the engines differ in their REST API and in what they say about themselves. */
public final class RestTraits {
  /** Addresses may name a mapping type, and documents are reported with a {@code _type}. */
  public static final Trait MAPPING_TYPES = Trait.of(ES7);

  /** Responses carry {@code X-Elastic-Product}, without which the official clients stop. */
  public static final Trait PRODUCT_HEADER = Trait.of(ES7, ES8);

  /** A response is labelled with the vendor media type that the client asked for. */
  public static final Trait VENDOR_MEDIA_TYPES = Trait.of(ES8);

  /** Deleting indices by wildcard is refused unless a cluster setting allows it. */
  public static final Trait DELETE_REQUIRES_NAME = Trait.of(ES8);

  /** Field capabilities say whether a field is a metadata field. */
  public static final Trait METADATA_FIELD_FLAG = Trait.of(ES7, ES8);

  /** The version has a distribution, and the master is also called the cluster manager. */
  public static final Trait OPENSEARCH_NAMES = Trait.of(OS2, OS3);

  /** Cluster health counts unassigned primaries apart. */
  public static final Trait UNASSIGNED_PRIMARY_COUNT = Trait.of(ES8);

  /** A search without aggregations may skip all its shards. Elsewhere one is always searched. */
  public static final Trait SKIPS_EVERY_SHARD = Trait.of(ES8);

  /** An empty first line of a multi-search is dropped, and is not its first header. */
  public static final Trait DROPS_EMPTY_FIRST_LINE = Trait.of(ES7, OS2, OS3);

  /** An update of aliases says whether any of its actions failed. */
  public static final Trait ALIAS_ERRORS_FLAG = Trait.of(ES8);

  /**
   * {@code GET _nodes} numbers the transport protocol and the index format apart from the release.
   */
  public static final Trait NUMBERED_FORMATS = Trait.of(ES8);

  /** The versions that an engine reports beside its own. */
  public record Build(
      String lucene, String oldestPeer, String oldestIndex, String indexVersionId) {}

  private static final Map<Engine, Build> BUILDS =
      Map.of(
          ES7, new Build("8.11.3", "6.8.0", "6.0.0-beta1", "7172899"),
          ES8, new Build("9.12.2", "7.17.0", "7.0.0", "8536000"),
          OS2, new Build("9.12.1", "7.10.0", "7.0.0", "136407927"),
          OS3, new Build("10.3.2", "2.19.0", "2.0.0", "137267827"));

  private RestTraits() {}

  public static Build build(Engine engine) {
    return Objects.requireNonNull(BUILDS.get(engine));
  }
}
