# Each index holds the same generated web logs, merged into one segment a shard.
indices:
  plain: {}
  eager: {eager: user}
  filters: {settings: {queries.cache.enabled: true}}
  sorted: {settings: {sort.field: bytes}}
  spread: {settings: {number_of_shards: 20}}

# A round is one search, or one _msearch if there are several. With `writes`, a bulk of so many
# documents and a refresh come first; those rows are last, since they add segments. The caches are
# off unless a row names one. $AGO is the number of days since the middle of the data.
rows:
  - name: Repeated search, request cache off
    search: {aggs: {a: {terms: {field: country}, aggs: {b: {percentiles: {field: latency}}}}}}
  - name: Repeated search, request cache on
    cache: request_cache
    search: {aggs: {a: {terms: {field: country}, aggs: {b: {percentiles: {field: latency}}}}}}

  - name: Filter from `now`, query cache on
    index: filters
    cache: query_cache
    search: {query: {bool: {filter: {range: {at: {gte: now-$AGOd}}}}}, aggs: {a: {sum: {field: bytes}}}}
  - name: Filter from `now/h`, query cache on
    index: filters
    cache: query_cache
    search: {query: {bool: {filter: {range: {at: {gte: now-$AGOd/h}}}}}, aggs: {a: {sum: {field: bytes}}}}

  - name: Ten smallest, unsorted index
    search: {size: 10, sort: {bytes: asc}, track_total_hits: false}
  - name: Ten smallest, sorted index
    index: sorted
    search: {size: 10, sort: {bytes: asc}, track_total_hits: false}
  - name: Ten largest, unsorted index
    search: {size: 10, sort: {bytes: desc}, track_total_hits: false}
  - name: Ten largest, index sorted the other way
    index: sorted
    search: {size: 10, sort: {bytes: desc}, track_total_hits: false}
  - name: Count of a range, unsorted index
    search: {query: {range: {bytes: {gte: 1000}}}, track_total_hits: true}
  - name: Count of a range, sorted index
    index: sorted
    search: {query: {range: {bytes: {gte: 1000}}}, track_total_hits: true}
  - name: Filtered `composite`, unsorted index
    search: {query: {term: {method: GET}}, track_total_hits: false, aggs: {a: {composite: {sources: [{b: {terms: {field: bytes}}}]}}}}
  - name: Filtered `composite`, sorted index
    index: sorted
    search: {query: {term: {method: GET}}, track_total_hits: false, aggs: {a: {composite: {sources: [{b: {terms: {field: bytes}}}]}}}}

  - name: Pages of the top users, `depth_first`
    search: {aggs: {a: {terms: {field: user, collect_mode: depth_first}, aggs: {b: {terms: {field: url}}}}}}
  - name: Pages of the top users, `breadth_first`
    search: {aggs: {a: {terms: {field: user, collect_mode: breadth_first}, aggs: {b: {terms: {field: url}}}}}}
  - name: Average of five methods, `depth_first`
    search: {aggs: {a: {terms: {field: method, collect_mode: depth_first}, aggs: {b: {avg: {field: bytes}}}}}}
  - name: Average of five methods, `breadth_first`
    search: {aggs: {a: {terms: {field: method, collect_mode: breadth_first}, aggs: {b: {avg: {field: bytes}}}}}}

  - name: Two `percentiles`, one request
    search: {aggs: {a: {percentiles: {field: latency}}, b: {percentiles: {field: bytes}}}}
  - name: Two `percentiles`, `_msearch`
    search: [{aggs: {a: {percentiles: {field: latency}}}}, {aggs: {b: {percentiles: {field: bytes}}}}]
  - name: The same on 20 shards, one request
    index: spread
    search: {aggs: {a: {percentiles: {field: latency}}, b: {percentiles: {field: bytes}}}}
  - name: The same on 20 shards, `_msearch`
    index: spread
    search: [{aggs: {a: {percentiles: {field: latency}}}}, {aggs: {b: {percentiles: {field: bytes}}}}]

  - name: Top users on 20 shards, `shard_size` 25
    index: spread
    search: {aggs: {a: {terms: {field: user, shard_size: 25}}}}
  - name: Top users on 20 shards, `shard_size` 2,500
    index: spread
    search: {aggs: {a: {terms: {field: user, shard_size: 2500}}}}

  - name: Top users of one segment, lazy ordinals
    search: {query: {term: {status: 500}}, aggs: {a: {terms: {field: user}}}}
  - name: Top users of one segment, eager ordinals
    index: eager
    search: {query: {term: {status: 500}}, aggs: {a: {terms: {field: user}}}}
  - name: Top users after a refresh, lazy ordinals
    writes: 100
    search: {query: {term: {status: 500}}, aggs: {a: {terms: {field: user}}}}
  - name: Top users after a refresh, eager ordinals
    index: eager
    writes: 100
    search: {query: {term: {status: 500}}, aggs: {a: {terms: {field: user}}}}

  - name: Search after a refresh, request cache on
    cache: request_cache
    writes: 100
    search: {aggs: {a: {terms: {field: country}, aggs: {b: {percentiles: {field: latency}}}}}}
  - name: Bulks of 1,000, unsorted index
    writes: 1000
    search: {}
  - name: Bulks of 1,000, sorted index
    index: sorted
    writes: 1000
    search: {}
