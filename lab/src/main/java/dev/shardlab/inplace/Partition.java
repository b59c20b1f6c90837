package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.text.Words;
import java.util.List;
import java.util.stream.IntStream;

/** The terms whose hash leaves this remainder, as {@code include} selects them. */
record Partition(int number, int count) {
  static final Partition ALL = new Partition(0, 1);

  /** The one that a user's aggregation has, or else all terms. */
  static Partition of(JsonNode options) {
    JsonNode include = options.path("include");
    return include.isObject()
        ? new Partition(include.path("partition").asInt(), include.path("num_partitions").asInt())
        : ALL;
  }

  List<Partition> split(int parts) {
    if ((long) count * parts > Integer.MAX_VALUE) {
      throw new Unsettled("no partition of its terms is small enough for one search");
    }
    return IntStream.range(0, parts)
        .mapToObj(part -> new Partition(number + part * count, count * parts))
        .toList();
  }

  ObjectNode addTo(ObjectNode options) {
    if (count > 1) {
      options.putObject("include").put("partition", number).put("num_partitions", count);
    }
    return options;
  }

  /** The sum of the counts of all the terms that a list was chosen from. */
  static long totalOf(JsonNode list) {
    return list.path("sum_other_doc_count").asLong()
        + list.path("buckets")
            .valueStream()
            .mapToLong(bucket -> bucket.path("doc_count").asLong())
            .sum();
  }

  /** An {@code include} can silently find nothing. */
  static void requireSameTotal(long ofParts, long ofWhole) {
    if (ofParts != ofWhole) {
      throw new Unsettled(
          "the partitions of its terms count "
              + Words.count(ofParts, "document")
              + " for "
              + Words.number((double) ofWhole));
    }
  }
}
