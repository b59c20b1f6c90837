package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The indices that a search goes to, as far as causes need to know them. */
public interface Indices {
  /** In order of name. */
  List<String> names();

  Engine engine();

  /** Whether they are Shardlab's, which count the values that they cut or drop. */
  boolean recordsLostValues();

  /**
   * By index, the type of a field, or {@code object} or {@code nested}. Those without it are left
   * out.
   */
  Map<String, String> typesOf(String field);

  /** Names that the data has, whether they were loaded or not. */
  Collection<String> fieldNames();

  /** The zone that the user said the data's times are in. */
  @Nullable ZoneId zone();

  /** The engine's response to a search, which lacks the shards that failed. */
  JsonNode search(ObjectNode body);
}
