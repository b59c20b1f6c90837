package dev.shardlab.segment;

import dev.shardlab.json.Wildcards;
import java.util.Set;

/** The names by which requests and errors refer to an index. */
public record IndexIdentity(String name, String uuid, Set<String> aliases) {
  /** For a shard outside any cluster. */
  static IndexIdentity of(String name) {
    return new IndexIdentity(name, "_na_", Set.of());
  }

  /** Whether a pattern with stars fits the index's name or one of its aliases. */
  public boolean matches(String pattern) {
    return pattern.equals("_all")
        || Wildcards.matches(pattern, name)
        || aliases.stream().anyMatch(alias -> Wildcards.matches(pattern, alias));
  }
}
