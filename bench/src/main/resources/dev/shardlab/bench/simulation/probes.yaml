# What the cost model is fitted to, and what it is then checked on. No probe is in both lists.
# A probe times its last step. A step is a search body, `bulk N`, `refresh` or `merge`.
# Searches have `size: 0` and skip the request cache, unless they say `size` or `cached`.
indices:
  logs: {generator: weblogs, documents: 100000, shards: 1, segments: 1}
  split: {generator: weblogs, documents: 30000, shards: 1, segments: 6}
  flights: {generator: flights, documents: 13000, shards: 1, segments: 1}
  sharded: {generator: flights, documents: 13000, shards: 20, segments: 1}
  live: {generator: weblogs, documents: 20000, shards: 1, segments: 2}
  written: {generator: weblogs, documents: 1000, shards: 1, segments: 1}
  merged: {generator: weblogs, documents: 3000, shards: 1, segments: 1}
  sorted: {generator: weblogs, documents: 3000, shards: 1, segments: 1, sort: bytes}

fit:
  nothing: [flights, {query: {term: {Carrier: none}}}]
  nothing-segments: [split, {query: {term: {method: none}}}]
  nothing-shards: [sharded, {query: {term: {Carrier: none}}}]
  cached-shards: [sharded, {cached: true, aggs: {a: {max: {field: DistanceMiles}}}}]
  count-range: [logs, {track_total_hits: true, query: {range: {bytes: {gte: 2000}}}}]
  count-bool: [logs, {track_total_hits: true, query: {bool: {filter: [{term: {method: GET}}, {range: {latency: {lt: 30}}}]}}}]
  scored: [logs, {size: 1, track_total_hits: true, query: {bool: {should: [{term: {method: GET}}, {term: {method: POST}}]}}}]
  sorted-hits: [logs, {size: 1, track_total_hits: true, sort: [{latency: desc}]}]
  fetch-100: [flights, {size: 100}]
  fetch-400: [split, {size: 400}]
  sum: [logs, {aggs: {a: {sum: {field: bytes}}}}]
  three-metrics: [logs, {aggs: {a: {avg: {field: latency}}, b: {stats: {field: bytes}}, c: {value_count: {field: status}}}}]
  small-stats: [flights, {aggs: {a: {stats: {field: DistanceMiles}}}}]
  terms-few: [logs, {aggs: {a: {terms: {field: country}}}}]
  terms-number: [logs, {aggs: {a: {terms: {field: status}}}}]
  terms-many: [logs, {aggs: {a: {terms: {field: user}}}}]
  terms-large: [logs, {aggs: {a: {terms: {field: url, size: 2000}}}}]
  terms-filtered: [logs, {query: {term: {method: GET}}, aggs: {a: {terms: {field: country}}}}]
  terms-avg: [logs, {aggs: {a: {terms: {field: method}, aggs: {b: {avg: {field: latency}}}}}}]
  terms-deferred: [logs, {aggs: {a: {terms: {field: country, collect_mode: breadth_first}, aggs: {b: {terms: {field: method}}}}}}]
  terms-shards: [sharded, {aggs: {a: {terms: {field: Origin}}}}]
  terms-shards-large: [sharded, {aggs: {a: {terms: {field: Dest, size: 100}}}}]
  histogram: [logs, {aggs: {a: {histogram: {field: latency, interval: 10}}}}]
  hours: [logs, {aggs: {a: {date_histogram: {field: at, fixed_interval: 1h}, aggs: {b: {max: {field: bytes}}}}}}]
  percentiles: [split, {aggs: {a: {percentiles: {field: latency}}}}]
  cardinality: [logs, {aggs: {a: {cardinality: {field: bytes}}}}]
  script: [split, {aggs: {a: {sum: {script: "doc['bytes'].value * 2"}}}}]
  ordinals: [live, bulk 1, refresh, {aggs: {a: {terms: {field: user}}}}]
  write-1: [written, bulk 1]
  write-300: [written, bulk 300]
  refresh: [written, refresh, bulk 10, refresh]
  merge: [merged, bulk 10, refresh, merge]
  merge-sorted: [sorted, bulk 10, refresh, merge]

check:
  count-term: [logs, {track_total_hits: true, query: {term: {status: 404}}}]
  count-dates: [flights, {track_total_hits: true, query: {range: {FlightDelayMin: {gt: 60}}}}]
  count-not: [logs, {track_total_hits: true, query: {bool: {must_not: {term: {method: GET}}, filter: {exists: {field: tags}}}}}]
  prefix: [split, {size: 10, query: {prefix: {url: /shop/1}}}]
  first-page: [sharded, {size: 10}]
  newest: [split, {size: 50, track_total_hits: true, sort: [{at: desc}]}]
  dearest: [sharded, {size: 20, sort: [{AvgTicketPrice: desc}]}]
  extended-stats: [logs, {aggs: {a: {extended_stats: {field: latency}}}}]
  weighted-avg: [split, {aggs: {a: {weighted_avg: {value: {field: latency}, weight: {field: bytes}}}}}]
  filtered-avg: [logs, {query: {range: {latency: {gte: 50}}}, aggs: {a: {avg: {field: bytes}}}}]
  centroid: [flights, {aggs: {a: {geo_centroid: {field: OriginLocation}}}}]
  tags: [logs, {aggs: {a: {terms: {field: tags}}}}]
  urls: [split, {aggs: {a: {terms: {field: url, size: 100}}}}]
  flight-numbers: [flights, {aggs: {a: {terms: {field: FlightNum, size: 500}}}}]
  by-metric: [logs, {aggs: {a: {terms: {field: country, order: {b: desc}}, aggs: {b: {sum: {field: bytes}}}}}}]
  routes: [flights, {aggs: {a: {terms: {field: Origin, size: 30}, aggs: {b: {terms: {field: Dest}}}}}}]
  routes-shards: [sharded, {aggs: {a: {terms: {field: OriginCountry}, aggs: {b: {terms: {field: Carrier}}}}}}]
  carriers-shards: [sharded, {aggs: {a: {terms: {field: Carrier}, aggs: {b: {avg: {field: AvgTicketPrice}}}}}}]
  wide-shard-size: [sharded, {aggs: {a: {terms: {field: FlightNum, shard_size: 300}}}}]
  cached-terms: [sharded, {cached: true, aggs: {a: {terms: {field: Carrier}}}}]
  days-by-status: [logs, {aggs: {a: {date_histogram: {field: at, calendar_interval: day}, aggs: {b: {terms: {field: status}}}}}}]
  days-shards: [sharded, {aggs: {a: {date_histogram: {field: timestamp, calendar_interval: day}}}}]
  prices: [flights, {aggs: {a: {histogram: {field: AvgTicketPrice, interval: 20}, aggs: {b: {avg: {field: DistanceMiles}}}}}}]
  ranges: [logs, {aggs: {a: {range: {field: bytes, ranges: [{to: 1000}, {from: 1000, to: 9000}, {from: 9000}]}, aggs: {b: {avg: {field: latency}}}}}}]
  filters: [logs, {aggs: {a: {filters: {filters: {x: {term: {method: POST}}, y: {term: {status: 404}}}}, aggs: {b: {sum: {field: bytes}}}}}}]
  composite: [split, {aggs: {a: {composite: {size: 200, sources: [{c: {terms: {field: country}}}, {m: {terms: {field: method}}}]}}}}]
  percentiles-by-carrier: [flights, {aggs: {a: {terms: {field: Carrier}, aggs: {b: {percentiles: {field: AvgTicketPrice}}}}}}]
  distinct-users: [split, {aggs: {a: {cardinality: {field: user}}}}]
  top-hits: [flights, {aggs: {a: {terms: {field: Carrier}, aggs: {b: {top_hits: {size: 3, sort: [{AvgTicketPrice: desc}]}}}}}}]
  script-filter: [flights, {track_total_hits: true, query: {script: {script: "doc['FlightDelayMin'].value > 30"}}}]
  new-ordinals: [live, bulk 1, refresh, {aggs: {a: {terms: {field: url}}}}]
  write-30: [written, bulk 30]
  refresh-200: [written, refresh, bulk 200, refresh]
