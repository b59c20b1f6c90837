package dev.shardlab.engine;

import java.util.Locale;

/** An engine to imitate. Code asks for a named {@link Trait}, never for a particular engine. */
public enum Engine {
  ES7("Elasticsearch", "7.17.28"),
  ES8("Elasticsearch", "8.19.4"),
  OS2("OpenSearch", "2.19.1"),
  OS3("OpenSearch", "3.5.0");

  private final String product;
  private final String version;

  Engine(String product, String version) {
    this.product = product;
    this.version = version;
  }

  /** The engine that a user calls {@code name}, such as {@code es7}. */
  public static Engine named(String name) {
    for (Engine engine : values()) {
      if (engine.name().equalsIgnoreCase(name)) {
        return engine;
      }
    }
    throw EngineException.illegalArgument(
        "unknown engine [" + name + "]: use es7, es8, os2 or os3");
  }

  public String product() {
    return product;
  }

  public String version() {
    return version;
  }

  public boolean has(Trait trait) {
    return trait.engines().contains(this);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
