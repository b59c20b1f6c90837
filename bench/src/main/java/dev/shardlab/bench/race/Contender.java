package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;

/** A server or a database in the race. */
interface Contender {
  /** An answer, and the same work again without decoding it, to be timed. */
  record Entry(JsonNode answer, Runnable repeat) {}

  String name();

  /** Whether it has a use for the index and does not hold it yet. */
  boolean needs(RaceIndex index);

  /** Returns the seconds until all documents could be searched. */
  double load(RaceIndex index, BulkFiles bulks) throws IOException;

  /** Empty if it cannot give the whole answer. */
  Optional<Entry> prepare(RaceSearch search);
}
