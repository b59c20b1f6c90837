package dev.shardlab.aggregation.values;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads options whose values need more than their JSON type checked. */
public final class OptionValues {
  private OptionValues() {}

  public static int positive(Options options, String name, int fallback) {
    int value = options.integer(name, fallback);
    if (value <= 0) {
      throw options.invalid(name, "a number greater than 0");
    }
    return value;
  }

  /** Null if absent. What the parser refuses becomes an error that names the option. */
  public static <T> @Nullable T parsed(Options options, String name, Function<String, T> parser) {
    String text = options.string(name);
    try {
      return text == null ? null : parser.apply(text);
    } catch (EngineException e) {
      throw options.error("failed to parse field [" + name + "]: " + e.reason()).causedBy(e);
    }
  }
}
