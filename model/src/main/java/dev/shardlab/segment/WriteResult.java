package dev.shardlab.segment;

import com.fasterxml.jackson.databind.JsonNode;

/** What came of a write that was not refused. */
public sealed interface WriteResult {
  /** The {@code result} of the engines' answer. */
  enum Outcome {
    CREATED,
    UPDATED,
    DELETED,
    NOT_FOUND
  }

  record Written(Outcome outcome, long version, long seqNo, long primaryTerm)
      implements WriteResult {}

  /** Nothing was written. Merge this into the index's mapping, update the store, and try again. */
  record NeedsMapping(JsonNode update) implements WriteResult {}
}
