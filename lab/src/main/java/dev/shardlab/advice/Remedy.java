package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.trial.Rate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One way to ask for an aggregation, and how it fares.
 *
 * @param label a few words, such as "shard_size 141" or "one shard"
 * @param met how often it met the target, or null if it was not tried
 * @param varies false if every layout gives the same answer, so that one trial settles it
 * @param remark its price or its obstacle, or empty
 * @param request to paste, for a way that is another request
 */
public record Remedy(
    Kind kind,
    String label,
    @Nullable Rate met,
    boolean varies,
    @Nullable Cost cost,
    String remark,
    @Nullable ObjectNode request) {
  Remedy(
      Kind kind,
      String label,
      @Nullable Rate met,
      boolean varies,
      @Nullable Cost cost,
      String remark) {
    this(kind, label, met, varies, cost, remark, null);
  }

  Remedy withQueryOf(JsonNode written) {
    return request == null || !written.has("query")
        ? this
        : new Remedy(
            kind,
            label,
            met,
            varies,
            cost,
            remark,
            request.deepCopy().set("query", written.path("query")));
  }

  public enum Kind {
    AS_WRITTEN,
    SETTING,
    ONE_SHARD,
    ROUTING,
    FULL_SIZE,
    COMPOSITE,
    EXACT_REDUCE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
