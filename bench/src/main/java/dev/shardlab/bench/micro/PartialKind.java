package dev.shardlab.bench.micro;

import dev.shardlab.json.Json;
import dev.shardlab.search.SearchRequest;

/** Requests whose partials have different shapes: lists of keys, a tree, and two sketches. */
public enum PartialKind {
  TERMS(
      """
      {"terms": {"field": "url", "size": 100}}"""),
  TREE(
      """
      {"date_histogram": {"field": "at", "calendar_interval": "day"}, "aggs": {"b":
        {"terms": {"field": "method"}, "aggs": {"s": {"stats": {"field": "bytes"}}}}}}"""),
  CARDINALITY(
      """
      {"cardinality": {"field": "user"}}"""),
  PERCENTILES(
      """
      {"percentiles": {"field": "latency"}}""");

  private final String aggregation;

  PartialKind(String aggregation) {
    this.aggregation = aggregation;
  }

  SearchRequest request() {
    return GeneratedShard.request(Json.parse("{\"aggs\": {\"a\": " + aggregation + "}}"));
  }
}
