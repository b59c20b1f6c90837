# Whole requests. All of them only read.
request: [<analysis>, <analysis>, <analysis>, <analysis>, <analysis>, <analysis>, <retrieval>, <retrieval>, <lookup>, <hits_request>]

analysis:
  - endpoint: /_search<||||||?typed_keys=true>
    body: {size: 0, query~: <query>, aggs: <top_aggs>}

retrieval:
  - {endpoint: /_search, body: {knn: <knn_section>, query~: <leaf_query>, _source: false}}
  - {endpoint: /_search, body: {query: <query>, _source: false, size~: <0..25>, from~~: <0..9>, min_score~~~: <0.2..1.5>}}
  - endpoint: /_search<||||||?rest_total_hits_as_int=true>
    body: {query~: <query>, ...: <hit_options>, post_filter~~: <query>, track_total_hits~~: <true|false|3|40>, aggs~~: <aggs>}
  - endpoint: /_search
    body: {sort: [{<@pageable>: <asc|desc>}], search_after: [<@value>], size: <1..6>, _source: false}
  - endpoint: /_search
    body: {sort: [{<@pageable>: <asc|desc>}], search_after: [<@value>], size: <1..6>, _source: false, track_total_hits: false}
  - endpoint: /_search?scroll=1m
    body: {query~: <query>, size: <2..9>, sort~: [<sort>], _source: false, aggs~~: {a: <metric>}}
  - endpoint: /_search
    body: {query~: <query>, size: <1..6>, sort~: [<sort>], _source: false, collapse: {field: <weight|team>, inner_hits~: <inner_hits>}}
  - endpoint: /_search
    body: {query: <highlighted_query>, size: <1..6>, _source: false, highlight: <highlight>}
  - {endpoint: /_search, body: {query: {function_score: <function_score>}, _source: false, size~: <1..12>}}

highlighted_query: [<text_query>, <text_query>, <pattern_query>, {bool: {should: [<text_query>, <exact_query>]}}]
highlight:
  - fields: {<title|story|tag|t*>: {number_of_fragments~: <0..2>, fragment_size~~: <8..30>, no_match_size~~: <5..20>}}
    require_field_match~: false
    ...~~: {pre_tags: ["["], post_tags: ["]"]}

function_score:
  - query~: <query>
    functions: {$times: 1..3, $of: {...: <score_function>, filter~: <leaf_query>}}
    score_mode~: <multiply|sum|avg|first|max|min>
    boost_mode~: <multiply|replace|sum|avg|max|min>
    max_boost~~: <1.0..5.0>
    min_score~~: <0.5..2.0>
score_function:
  - {weight: <0.5..4.0>}
  - {field_value_factor: {field: <@positive>, missing: <1..3>, factor~: <0.5..3.0>, modifier~: <log1p|log2p|ln1p|ln2p|square|sqrt>}, weight~: <0.5..4.0>}
  - {<gauss|exp|linear>: {<@number>: {origin: <0..30>, scale: <1..20>, offset~: <0..4>, decay~: <0.1..0.9>}, multi_value_mode~: <min|max|avg|sum>}}
  - {<gauss|exp|linear>: {<@months>: {origin: 2024-<01..12>-01, scale: <5..90>d}}}
  - {<gauss|exp|linear>: {<@geo>: {origin: <point>, scale: <100..3000>km}}}

lookup:
  - {endpoint: /_count, body: {query: <query>}}
  - {endpoint: /_count, body: {query: <query>}}
  - {endpoint: /_count, body: {query: <query>}}
  - {endpoint: /_search, body: {size: 0, aggs: {wrong: <misplaced>}}}
  - {endpoint: "/_doc/<0..30><|?_source=false|?_source_includes=owner.*,tag|?_source_excludes=items>"}
  - {endpoint: /_mget, body: {ids: {$times: 1..4, $of: "<1..2><0..9>"}}}
  - {endpoint: "/_<mapping|field_caps?fields=t*,items.*,label,day,span>"}

hit_options:
  - size: <1..6>
    from~~: <0..4>
    sort~: {$times: 1..3, $of: <sort>}
    ...~: {sort: [<sort>]}
    _source: <source_filter>
    docvalue_fields~: {$times: 1..2, $of: <docvalue_field>}
    fields~: {$times: 1..2, $of: <fetched_field>}
    version~~: true
    seq_no_primary_term~~: true
    track_scores~~: true

sort:
  - <@sortable>
  - {<@sortable>: <asc|desc>}
  - {<@sortable>: {order: <asc|desc>, missing~: <_first|_last>, mode~: <min|max>}}
  - {<@whole>: {order~: desc, missing~: <0..9>, mode~: <min|max|sum|avg|median>}}
  - {<@positive>: {order~: desc, mode: <sum|avg|median>}}
  - <rare_sort>
rare_sort:
  - <_score|_doc>
  - {_score: asc}
  - {absent: {unmapped_type: <long|keyword|double>, order~: desc}}
  - {_geo_distance: {<@geo>: <point>, order~: desc, unit~: <km|mi>, mode~: <min|max|avg>, distance_type~~: plane}}
  - {$in: items, <@sortable>: {order~: desc, mode~: <min|max>, nested: {path: items, filter~: <leaf_query>}}}

source_filter: [false, false, false, <@any>, [<@any>, "<o|t|i>*"], {includes: [owner, items.s*], excludes~: ["*.age"]}]
docvalue_field: [<@sortable>, <@sortable>, {field: <@date>, format: <date_format>}, {field: <@number>, format: <number_format>}]
fetched_field: [<@any>, <@any>, <@text>, <@geo>, <@span>, {field: <@date>, format: <date_format>}, "<owner|items>.*"]

top_aggs:
  - <aggs>
  - <aggs>
  - <aggs>
  - {a: <bucket>}
  - {a: <bucket>}
  - {a: <metric>, b~: <metric>}
  - <pipelines>
  - <pipelines>
  - <top_only>
aggs: [{a: <aggregation>, b~: <aggregation>}]
aggregation: [{...: <metric>, meta~~~: {note: <word>}}, {...: <bucket>, meta~~~: {rank: <0..9>}}]

# An aggregation on a kind of field that it may not take.
misplaced:
  - {<avg|sum|stats|min|percentiles|geo_bounds|geo_centroid|cardinality|value_count|missing>: {field: <odd_field>}}
  - {<terms|rare_terms|significant_terms|geohash_grid>: {field: <odd_field>}}
  - {<range|date_range|ip_range>: {field: <odd_field>, ranges: [{to: 5}]}}
  - {terms: {field: <@whole>, include: "1.*"}}
  - {nested: {path: <tag|owner|absent>}}
  - {reverse_nested: {}}
  - {avg: {field: <@number>}, aggs: {a: <metric>}}
odd_field: [<@text>, <@keyword>, <@geo>, <@ip>, <@flag>, <@date>, <@span>, owner, items.cost]
