package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Locale;

/** What a pipeline makes of a bucket that is empty, or whose value is not a number. */
public enum GapPolicy {
  SKIP,
  INSERT_ZEROS,
  /** As {@link #SKIP}, but the value of an empty bucket counts if it has one. */
  KEEP_VALUES;

  static GapPolicy parse(Options options, Definition definition) {
    String name = options.string("gap_policy", "skip");
    List<String> accepted =
        definition.engine().has(ScriptTraits.KEEP_VALUES)
            ? List.of("insert_zeros", "skip", "keep_values")
            : List.of("insert_zeros", "skip");
    if (!accepted.contains(name)) {
      throw EngineException.parsing(
          "Invalid gap policy: [" + name + "], accepted values: " + accepted);
    }
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The value to compute with: NaN for one to skip. */
  double apply(double value, boolean emptyBucket) {
    if (Double.isFinite(value) && (!emptyBucket || this == KEEP_VALUES)) {
      return value;
    }
    return this == INSERT_ZEROS ? 0 : Double.NaN;
  }
}
