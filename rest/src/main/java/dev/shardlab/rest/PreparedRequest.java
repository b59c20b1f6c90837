package dev.shardlab.rest;

import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.SearchScope;
import java.util.List;

/** A REST request that has been read but not sent, for a caller that schedules it itself. */
public sealed interface PreparedRequest {
  /** A search or a count, or the searches of an {@code _msearch}. */
  record Searches(List<SearchItem> all, int concurrency) implements PreparedRequest {}

  record SearchItem(SearchScope scope, ParseSearch parse) {}

  record Writes(Bulk bulk) implements PreparedRequest {}

  record Refresh(IndexPattern indices) implements PreparedRequest {}
}
