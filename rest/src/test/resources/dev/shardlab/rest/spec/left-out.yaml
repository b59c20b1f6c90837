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
- why: Opening an index is no task.
  tests:
    - indices.open/30_wait_for_completion/Open index with wait_for_completion
- why: Only reindexing and the by-query calls are tasks.
  tests:
    - indices.forcemerge/20_wait_for_completion/Force merge index with wait_for_completion after task description changed
    - tasks.list/10_basic/tasks_list test detailed
    - tasks.list/10_basic/tasks_list headers
    - tasks.list/10_basic/tasks_list detailed (with thread info)
- why: Search pipelines are refused.
  tests:
    - search_pipeline/10_basic/Test basic pipeline crud
    - search_pipeline/10_basic/Test Put Versioned Pipeline
    - search_pipeline/10_basic/Test Get All Pipelines
    - search_pipeline/10_basic/Test invalid config
- why: A validated query is not explained as Lucene prints it.
  tests:
    - indices.validate_query/10_basic/Validate query api
- why: Script contexts and languages are not listed.
  tests:
    - scripts/20_get_script_context/Action to get all contexts
    - scripts/25_get_script_languages/Action to get script languages
- why: There are no statistics of gets.
  tests:
    - search/150_rewrite_on_coordinator/Ensure that we fetch the document only once
- why: A sort over unsigned_long and other numbers is answered, where OpenSearch refuses it.
  tests:
    - search/260_sort_mixed/search across indices with mixed long, double and unsigned_long numeric types
- why: The setting search.allow_expensive_queries is refused.
  tests:
    - search/320_disallow_queries/Test disallow expensive queries
    - search/320_disallow_queries_field_match_only_text/Test disallow expensive queries
- why: Named queries have no scores.
  tests:
    - search/350_matched_queries/matched queries with scores
- why: A terms query takes no bitmap.
  tests:
    - search/380_bitmap_filtering/Terms lookup on a binary field with bitmap
    - search/380_bitmap_filtering/Terms query accepting bitmap as value
    - search/380_bitmap_filtering/Boolean must bitmap filtering
    - search/380_bitmap_filtering/Boolean should bitmap filtering
- why: An alias's filter is shown as it was written, without its defaults.
  tests:
    - search_shards/10_basic/Search shards aliases with and without filters
    - search_shards/10_basic_field_match_only_field/Search shards aliases with and without filters
