# A search body for each shortcut, with `size: 0` unless it says otherwise. It runs on one segment of
# a million web logs or, with `on_orders`, of 200,000 orders.
INVERTED_INDEX: {size: 20, query: {term: {user: user-42}}, sort: [{at: asc}]}
BLOCK_RANGE_FILTER: {query: {range: {at: {gte: "2026-01-12", lt: "2026-01-19"}}}, aggs: {a: {terms: {field: url}}}}
BLOCK_SORT: {size: 50, query: {range: {status: {gte: 400}}}, sort: [{at: desc}, {bytes: desc}]}
UNPACKED_POSTINGS: {on_orders: true, size: 10, query: {match: {review: arrived broken}}}
SEGMENT_TERM_COUNTS: {aggs: {a: {terms: {field: url}}}}
SUBTRACTED_TERM_COUNTS: {query: {bool: {must_not: {term: {method: HEAD}}}}, aggs: {a: {terms: {field: country}}}}
TOP_TERM_DOCS: {aggs: {a: {terms: {field: country}, aggs: {b: {cardinality: {field: user}}}}}}
BLOCK_TERM_COUNTS: {aggs: {a: {date_histogram: {field: at, fixed_interval: 12h}, aggs: {b: {terms: {field: method}}}}}}
DENSE_TOP_TERMS: {aggs: {a: {terms: {field: url, size: 500}}}}
TERM_FILTER_WALK: {aggs: {a: {terms: {field: url, include: "/shop/4[0-9]/.*", exclude: ".*7"}}}}
HISTOGRAM_TABLE: {query: {term: {method: GET}}, aggs: {a: {histogram: {field: latency, interval: 25, min_doc_count: 1}}}}
BLOCK_BUCKETS: {aggs: {a: {date_histogram: {field: at, calendar_interval: day}, aggs: {b: {avg: {field: latency}}}}}}
SEGMENT_RANGE_COUNTS: {aggs: {a: {date_histogram: {field: at, calendar_interval: hour}}}}
SEGMENT_FILTER_COUNTS:
  aggs:
    a: {adjacency_matrix: {filters: {b: {term: {method: POST}}, c: {range: {status: {gte: 400}}}, d: {exists: {field: tags}}}}}
SORTED_COMPOSITE: {aggs: {a: {composite: {size: 500, sources: [{user: {terms: {field: user}}}], after: {user: user-5}}}}}
CONSECUTIVE_PARENTS: {on_orders: true, aggs: {a: {nested: {path: items}, aggs: {b: {avg: {field: items.price}}}}}}
INTEGER_SUMS: {query: {term: {method: GET}}, aggs: {a: {extended_stats: {field: bytes}}}}
BLOCK_TOTALS: {aggs: {a: {date_histogram: {field: at, calendar_interval: day}, aggs: {b: {avg: {field: latency}}}}}}
BLOCK_GAPS: {query: {term: {method: GET}}, aggs: {a: {date_histogram: {field: at, calendar_interval: day}, aggs: {b: {avg: {field: latency}}}}}}
BLOCK_EXTREMES: {query: {term: {method: GET}}, aggs: {a: {max: {field: bytes}}}}
DISTINCT_VALUES: {aggs: {a: {cardinality: {field: url}}}}
TERM_HASHES: {query: {term: {method: GET}}, aggs: {a: {cardinality: {field: url}}}}
DOC_HASHES: {aggs: {a: {date_histogram: {field: at, calendar_interval: day}, aggs: {b: {cardinality: {field: user}}}}}}
