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
- why: The more_like_this query is refused.
  tests:
    - mlt/10_basic/Basic mlt
    - mlt/20_docs/Basic mlt query with docs
    - mlt/30_unlike/Basic mlt query with unlike
- why: Term vectors are refused.
  tests:
    - mtermvectors/10_basic/Basic tests for multi termvector get
    - termvectors/10_basic/Basic tests for termvector get
    - "termvectors/20_issue7121/Term vector API should return 'found: false' for docs between index and refresh"
    - termvectors/30_realtime/Realtime Term Vectors
- why: Some highlighters and their options are refused.
  tests:
    - search.highlight/20_fvh/Highlight query
    - search.highlight/20_fvh/Highlight multiple documents
    - search.highlight/20_fvh/Highlight multiple nested documents
    - search.highlight/30_max_analyzed_offset/Unified highlighter on a field WITHOUT OFFSETS exceeding index.highlight.max_analyzed_offset should FAIL
    - search.highlight/30_max_analyzed_offset/Unified highlighter on a field WITHOUT OFFSETS using max_analyzer_offset should SUCCEED
    - search.highlight/30_max_analyzed_offset/Plain highlighter on a field WITHOUT OFFSETS exceeding index.highlight.max_analyzed_offset should FAIL
    - search.highlight/30_max_analyzed_offset/Plain highlighter on a field WITHOUT OFFSETS using max_analyzer_offset should SUCCEED
    - search.highlight/40_keyword_ignore/Plain Highligher should skip highlighting ignored keyword values
    - search.inner_hits/20_highlighting/Unified highlighter with stored fields
    - search.inner_hits/20_highlighting/Unified highlighter with stored fields and disabled source
    - search.inner_hits/20_highlighting_field_match_only_text/Unified highlighter with stored fields
    - search.inner_hits/20_highlighting_field_match_only_text/Unified highlighter with stored fields and disabled source
- why: Intervals and spans are refused.
  tests:
    - search/190_index_prefix_search/search index prefixes with span_multi
    - search/230_interval_query/Test regexp
    - search/230_interval_query/Test regexp, explicit case sensitive
    - search/230_interval_query/Test regexp, explicit case insensitive
    - search/230_interval_query/Test ordered matching with via mode
    - search/230_interval_query/Test ordered matching
    - search/230_interval_query/Test default unordered matching
    - search/230_interval_query/Test explicit unordered matching via mode
    - search/230_interval_query/Test explicit unordered matching
    - search/230_interval_query/Test unordered with overlap in match
    - search/230_interval_query/Test unordered with no overlap in match
    - search/230_interval_query/Test phrase matching
    - search/230_interval_query/Test unordered max_gaps matching
    - search/230_interval_query/Test ordered max_gaps matching
    - search/230_interval_query/Test ordered combination with disjunction via mode
    - search/230_interval_query/Test ordered combination with disjunction
    - search/230_interval_query/Test ordered combination with max_gaps
    - search/230_interval_query/Test ordered combination
    - search/230_interval_query/Test unordered combination via mode
    - search/230_interval_query/Test unordered combination
    - search/230_interval_query/Test unordered combination with overlap
    - search/230_interval_query/Test unordered combination no overlap
    - search/230_interval_query/Test nested unordered combination with overlap
    - search/230_interval_query/Test nested unordered combination no overlap
    - search/230_interval_query/Test block combination
    - search/230_interval_query/Test containing
    - search/230_interval_query/Test not containing
    - search/230_interval_query/Test contained_by
    - search/230_interval_query/Test not_contained_by
    - search/230_interval_query/Test not_overlapping
    - search/230_interval_query/Test overlapping
    - search/230_interval_query/Test before
    - search/230_interval_query/Test after
    - search/230_interval_query/Test prefix
    - search/230_interval_query/Test wildcard
    - search/230_interval_query/Test fuzzy match
- why: The distance_feature query is refused.
  tests:
    - search/250_distance_feature/test distance_feature query on date type
    - search/250_distance_feature/test distance_feature query on date_nanos type
    - search/250_distance_feature/test distance_feature query on geo_point type
- why: Only reindexing and the by-query calls are tasks.
  tests:
    - indices.forcemerge/20_wait_for_completion/Force merge index with wait_for_completion after task description changed
    - tasks.get/10_basic/get task test
    - tasks.list/10_basic/tasks_list test
    - tasks.list/10_basic/tasks_list test detailed
    - tasks.list/10_basic/tasks_list headers
    - tasks.list/10_basic/tasks_list detailed (with thread info)
- why: Search pipelines are refused.
  tests:
    - search_pipeline/10_basic/Test basic pipeline crud
    - search_pipeline/10_basic/Test Put Versioned Pipeline
    - search_pipeline/10_basic/Test Get All Pipelines
    - search_pipeline/10_basic/Test invalid config
- why: An option of an index or a search is refused, or an error is worded differently.
  tests:
    - indices.validate_query/10_basic/Validate query api
    - scripts/20_get_script_context/Action to get all contexts
    - scripts/25_get_script_languages/Action to get script languages
    - search/150_rewrite_on_coordinator/Ensure that we fetch the document only once
    - search/260_sort_mixed/search across indices with mixed long, double and unsigned_long numeric types
    - search/30_limits/Docvalues_fields size limit
    - search/30_limits/Regexp length limit
    - search/320_disallow_queries/Test disallow expensive queries
    - search/320_disallow_queries_field_match_only_text/Test disallow expensive queries
    - search/350_matched_queries/matched queries with scores
    - search/380_bitmap_filtering/Terms lookup on a binary field with bitmap
    - search/380_bitmap_filtering/Terms query accepting bitmap as value
    - search/380_bitmap_filtering/Boolean must bitmap filtering
    - search/380_bitmap_filtering/Boolean should bitmap filtering
    - search_shards/10_basic/Search shards aliases with and without filters
    - search_shards/10_basic_field_match_only_field/Search shards aliases with and without filters
