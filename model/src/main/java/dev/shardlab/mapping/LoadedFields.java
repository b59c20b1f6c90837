package dev.shardlab.mapping;

import dev.shardlab.engine.Engine;
import dev.shardlab.json.Wildcards;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.List;

/**
 * The fields that were kept when an index was filled for certain requests only. Any other would
 * look empty, so reading one is a defect: some part of a request left it out of its reads.
 */
public final class LoadedFields {
  private final List<String> patterns;
  private final boolean all;
  private final boolean source;
  private final Engine engine;

  LoadedFields(Settings settings, Engine engine) {
    this.patterns = settings.list(Setting.LOADED_FIELDS);
    this.all = patterns.contains("*");
    this.source = settings.flag(Setting.LOADS_SOURCE);
    this.engine = engine;
  }

  /** Whether this field, or all that match this pattern, were kept. */
  public boolean has(String name) {
    return all
        || patterns.contains(name)
        || MetaFields.isMetadata(name, engine)
        || LostValues.isColumn(name)
        || Wildcards.anyCovers(patterns, name);
  }

  /** Whether anything at or below this path was kept. */
  public boolean hasPartOf(String path) {
    return has(path) || Wildcards.mayMatchBelow(patterns, path);
  }

  public boolean hasSource() {
    return source;
  }

  public void require(String name) {
    if (!has(name)) {
      throw new FieldNotLoaded(name);
    }
  }

  public void requireSource() {
    if (!source) {
      throw new FieldNotLoaded("_source");
    }
  }
}
