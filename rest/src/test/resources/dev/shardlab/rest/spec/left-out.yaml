# OpenSearch's REST tests that Shardlab fails. RestSpecTest fails when one of them starts to pass.
- why: There is no profile output.
  tests:
    - search.aggregation/10_histogram/histogram profiler
    - search.aggregation/10_histogram/date_histogram profiler
    - search.aggregation/10_histogram/date_histogram profiler shows filter rewrite info
    - search.aggregation/170_cardinality_metric/profiler int
    - search.aggregation/170_cardinality_metric/profiler double
    - search.aggregation/170_cardinality_metric/profiler string
    - search.aggregation/170_cardinality_metric_unsigned/profiler unsigned_long
    - search.aggregation/170_cardinality_metric_unsigned/profiler double
    - search.aggregation/170_cardinality_metric_unsigned/profiler string
    - search.aggregation/20_terms/string profiler via global ordinals
    - search.aggregation/20_terms/string profiler via map
    - search.aggregation/20_terms/numeric profiler
    - search.aggregation/230_composite/composite aggregation date_histogram profile shows filter rewrite info
    - search.aggregation/330_auto_date_histogram/profile at top level
    - search.aggregation/330_auto_date_histogram/auto_date_histogram profile shows filter rewrite info
    - search.aggregation/360_date_histogram/Date histogram aggregation w/ shared field range test
    - search.aggregation/40_range/Double range profiler shows filter rewrite info
- why: A flat_object takes fewer kinds of query.
  tests:
    - index/100_partial_flat_object/Supported queries
    - index/105_partial_flat_object_nested/Supported queries
    - index/90_flat_object/Unsupported
- why: Suggesters and the completion type are refused.
  tests:
    - msearch/20_typed_keys/Multisearch test with typed_keys parameter
- why: Ingest pipelines are refused.
  tests:
    - bulk/90_pipeline/One request has pipeline and another not
- why: Responses are JSON, never YAML.
  tests:
    - get/50_with_headers/REST test with headers
- why: There are no statistics of fielddata memory.
  tests:
    - search.aggregation/20_terms/Global ordinals are not loaded with the map execution hint
    - search.aggregation/20_terms/Global ordinals are loaded with the global_ordinals execution hint
- why: OpenSearch answers 500 to a pattern on an ip field, and Shardlab 400.
  tests:
    - search.aggregation/20_terms/IP test
- why: No request runs as a task in the background.
  tests:
    - indices.open/30_wait_for_completion/Open index with wait_for_completion
