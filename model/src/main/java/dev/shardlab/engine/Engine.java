package dev.shardlab.engine;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An engine to imitate. It behaves like its parent, except where a {@link Trait} names it. Code
 * asks for a trait, never for a particular engine.
 */
public enum Engine {
  ES7(null, "Elasticsearch", "7.17.28", new Build("8.11.3", "6.8.0", "6.0.0-beta1", "7172899", 0)),
  ES8(ES7, "Elasticsearch", "8.19.4", new Build("9.12.2", "7.17.0", "7.0.0", "8536000", 8_841_068)),
  ES9(ES8, "Elasticsearch", "9.2.0", new Build("10.3.1", "8.19.0", "8.0.0", "9039001", 9_185_002)),
  /** Known from Elastic's reference alone, and so with the build numbers of 9.2. */
  ES9_4(ES9, "Elasticsearch", "9.4.0", ES9.build),
  OS2(ES7, "OpenSearch", "2.19.1", new Build("9.12.1", "7.10.0", "7.0.0", "136407927", 0)),
  OS3(OS2, "OpenSearch", "3.5.0", new Build("10.3.2", "2.19.0", "2.0.0", "137267827", 0));

  /** The versions that an engine reports beside its own. One that it does not report is 0. */
  public record Build(
      String lucene,
      String oldestPeer,
      String oldestIndex,
      String indexVersionId,
      int transportVersion) {}

  private final @Nullable Engine parent;
  private final String product;
  private final String version;

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
  private final Build build;

  Engine(@Nullable Engine parent, String product, String version, Build build) {
    this.parent = parent;
    this.product = product;
    this.version = version;
    this.build = build;
  }

  /** The engine that a user calls {@code name}, such as {@code es7}. */
  public static Engine named(String name) {
    for (Engine engine : values()) {
      if (engine.toString().equalsIgnoreCase(name)) {
        return engine;
      }
    }
    throw EngineException.illegalArgument(
        "unknown engine [" + name + "]: use one of " + Arrays.toString(values()));
  }

  /** The engine that this one succeeds or was forked from. */
  @Nullable Engine parent() {
    return parent;
  }

  public String product() {
    return product;
  }

  public String version() {
    return version;
  }

  public int major() {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }

  public Build build() {
    return build;
  }

  public boolean has(Trait trait) {
    return trait.appliesTo(this);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
