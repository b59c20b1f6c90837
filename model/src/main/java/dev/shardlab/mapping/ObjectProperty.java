package dev.shardlab.mapping;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object or nested field, or with an empty path the document itself.
 *
 * @param scope the nested path whose documents hold this object's fields; null for the root's
 * @param dynamic its own setting, or else the one that it inherits
 */
public record ObjectProperty(
    String path,
    @Nullable String scope,
    Dynamic dynamic,
    boolean enabled,
    boolean includeInParent,
    boolean includeInRoot,
    Map<String, Property> properties)
    implements Property {

  /** What becomes of a field that the mapping lacks. */
  public enum Dynamic {
    TRUE,
    FALSE,
    STRICT,
    STRICT_ALLOW_TEMPLATES,
    FALSE_ALLOW_TEMPLATES
  }

  public boolean isNested() {
    return path.equals(scope);
  }

  public String pathOf(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
