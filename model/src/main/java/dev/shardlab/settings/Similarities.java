package dev.shardlab.settings;

import dev.shardlab.engine.EngineException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The similarities that an index may define: {@code boolean}, and BM25 with its usual parameters.
 */
public final class Similarities {
  /** The name of the one for fields that name none. */
  public static final String DEFAULT = "default";

  static final String PREFIX = Settings.PREFIX + "similarity.";

  private static final String BUILT_IN = "BM25|boolean";

  /** Each option, with a regular expression for the values that Shardlab can score by. */
  private static final Map<String, String> SUPPORTED =
      Map.of("type", BUILT_IN, "k1", "1\\.20*", "b", "0?\\.750*", "discount_overlaps", "true");

  private Similarities() {}

  /** The built-in similarity that a name stands for, or null if the index does not define it. */
  public static @Nullable String typeOf(String name, Settings settings) {
    return name.matches(BUILT_IN) ? name : settings.get(PREFIX + name + ".type");
  }

  static void check(String key, String value) {
    String[] nameAndOption = key.substring(PREFIX.length()).split("\\.", 2);
    if (nameAndOption[0].matches(BUILT_IN)) {
      throw EngineException.illegalArgument(
          "illegal value for ["
              + PREFIX
              + nameAndOption[0]
              + "] cannot redefine built-in similarity");
    }
    String supported = nameAndOption.length == 2 ? SUPPORTED.get(nameAndOption[1]) : null;
    if (supported == null || !value.matches(supported)) {
      throw EngineException.unsupported("the setting [" + key + "] of [" + value + "]");
    }
  }
}
