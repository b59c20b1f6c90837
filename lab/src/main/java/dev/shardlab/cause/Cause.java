package dev.shardlab.cause;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.Locale;

/**
 * One reason why a number may not be what its reader expects.
 *
 * @param facts the names and counts of the sentence, for scripts. Do not modify.
 */
public record Cause(Kind kind, String sentence, ObjectNode facts) {
  /** In the order in which they are shown. */
  public enum Kind {
    FAILED_SHARDS,
    TERMINATE_AFTER,
    UNKNOWN_FIELD,
    UNMAPPED_IN_SOME_INDICES,
    MIXED_TYPES,
    CONSTANT_KEYWORD,
    NO_BUCKET,
    SEVERAL_BUCKETS,
    IGNORE_ABOVE,
    IGNORE_MALFORMED,
    COERCED,
    DOC_COUNT,
    UTC_DAYS,
    ORDER_BY_KEY,
    HIT_WITHOUT_VALUE,
    PERCENTILE_DEFINITION,
    VARIANCE_ROUNDING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public ObjectNode toJson() {
    return Json.object().put("type", kind.toString()).put("text", sentence).setAll(facts);
  }
}
