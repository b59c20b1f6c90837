package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.text.Words;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What a tool lets its user change about the accuracy of one aggregation. */
@FunctionalInterface
public interface AccuracyControl {
  /** For a request that its owner can edit freely. */
  AccuracyControl REQUEST = need -> new Fix("Set " + need.describe() + ".", need.options(), null);

  /** The longest list that is still a panel. Grafana calls this size "No limit". */
  int LONGEST_LIST = 500;

  /**
   * The engine's setting that an aggregation needs.
   *
   * @param path the ids that lead to the aggregation, its own last
   * @param options the setting as it stands among the aggregation's options
   * @param size how many buckets a list shows
   * @param terms how many different terms a list has, or 0 for a sketch
   */
  record Need(
      List<String> path, String setting, long value, ObjectNode options, long size, long terms) {
    public String describe() {
      return setting + " to " + value;
    }
  }

  /**
   * @param options what the change does to the aggregation's options; empty if it is no cure
   * @param edit the same change in the export
   */
  record Fix(String text, ObjectNode options, @Nullable ExportEdit edit) {
    public static Fix adviceOnly(String text) {
      return new Fix(text, Json.object(), null);
    }
  }

  Fix fix(Need need);

  /** For a tool that has no such setting. */
  static AccuracyControl none(String tool) {
    return need ->
        Fix.adviceOnly(
            tool + " has no setting for this. Use a panel that can set " + need.describe() + ".");
  }

  /**
   * For a tool that sends no {@code shard_size}, so that shards send {@code size * 1.5 + 10} terms.
   * The rows that a longer list adds can be wrong in turn, unless the shards send every term.
   *
   * @param name what the tool calls the size
   */
  static AccuracyControl size(String name, LongFunction<ExportEdit> edit) {
    return need -> {
      long whole = Math.max(need.size() + 1, sizeFor(need.terms()));
      if (whole > LONGEST_LIST) {
        return Fix.adviceOnly(
            "Raise %s to %d, and trust only the first %s."
                .formatted(
                    name,
                    Math.max(need.size() + 1, sizeFor(need.value())),
                    Words.count(need.size(), "row")));
      }
      return new Fix(
          "Raise %s to %d, so that shards send all %s."
              .formatted(name, whole, Words.count(need.terms(), "term")),
          Json.object().put("size", whole).putNull("shard_size"),
          edit.apply(whole));
    };
  }

  /** At least 11, since Kibana gives shorter lists a fixed {@code shard_size}. */
  private static long sizeFor(long shardSize) {
    return Math.max(11, (long) Math.ceil((shardSize - 10) / 1.5));
  }
}
