# The requests of a race, in groups that are summed up apart. Each is a search body, with `size: 0`
# unless it says otherwise, and these keys beside it:
#   index      from indices.yaml; `logs` by default. The logs run from 5 January to 4 February 2026.
#   sql        the same question for DuckDB. Every cell that it selects must occur in the answer,
#   estimates  unless the engines only estimate the answer
#   tolerance  how far decimals may be from a peer's, where they depend on chance or on the order of documents

core:
  terms-few:
    aggs: {countries: {terms: {field: country}}}
    sql: SELECT country, count(*) n FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  terms-many:
    aggs: {pages: {terms: {field: url}}}
    sql: SELECT url, count(*) n FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  terms-filtered:
    query: {range: {at: {gte: "2026-01-12", lt: "2026-01-19"}}}
    aggs: {pages: {terms: {field: url}}}
    sql: >-
      SELECT url, count(*) n FROM logs WHERE "at" >= '2026-01-12' AND "at" < '2026-01-19'
      GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  terms-multivalued:
    query: {bool: {filter: [{range: {status: {gte: 400}}}, {term: {method: GET}}]}}
    aggs: {tags: {terms: {field: tags}}}
    sql: >-
      SELECT tag, count(*) n
      FROM (SELECT unnest(list_distinct(tags)) tag FROM logs WHERE status >= 400 AND method = 'GET')
      GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  terms-numeric:
    aggs: {statuses: {terms: {field: status}}}
    sql: SELECT status, count(*) n FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  terms-avg:
    aggs: {countries: {terms: {field: country}, aggs: {latency: {avg: {field: latency}}}}}
    sql: SELECT country, count(*) n, avg(latency) FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  terms-ordered-by-sum:
    aggs: {users: {terms: {field: user, order: {traffic: desc}}, aggs: {traffic: {sum: {field: bytes}}}}}
    sql: SELECT "user", count(*), sum(bytes) s FROM logs GROUP BY 1 ORDER BY s DESC, 1 LIMIT 10
    estimates: true
  terms-terms-stats:
    aggs:
      countries:
        terms: {field: country}
        aggs: {methods: {terms: {field: method}, aggs: {traffic: {stats: {field: bytes}}}}}
    sql: >-
      WITH cells AS (
        SELECT country, method, count(*) n, min(bytes), max(bytes), avg(bytes), sum(bytes) FROM logs GROUP BY 1, 2)
      SELECT * FROM cells WHERE country IN (SELECT country FROM cells GROUP BY 1 ORDER BY sum(n) DESC, 1 LIMIT 10)
  terms-top-hits:
    aggs: {countries: {terms: {field: country}, aggs: {largest: {top_hits: {size: 3, sort: [{bytes: desc}]}}}}}
  stats:
    aggs: {traffic: {extended_stats: {field: bytes}}}
    sql: SELECT count(*), min(bytes), max(bytes), avg(bytes), sum(bytes), var_pop(bytes) FROM logs
  cardinality:
    aggs: {users: {cardinality: {field: user}}}
    sql: SELECT approx_count_distinct("user") FROM logs
    estimates: true
  terms-cardinality:
    aggs: {countries: {terms: {field: country}, aggs: {users: {cardinality: {field: user}}}}}
    sql: SELECT country, count(*) n, approx_count_distinct("user") FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
    estimates: true
  percentiles:
    aggs: {latency: {percentiles: {field: latency}}}
    sql: SELECT unnest(approx_quantile(latency, [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99]::FLOAT[])) FROM logs
    estimates: true
    tolerance: 0.03
  hourly:
    aggs: {hours: {date_histogram: {field: at, calendar_interval: hour}}}
    sql: >-
      SELECT epoch_ms(h), n FROM (SELECT date_trunc('hour', "at") h, count(*) n FROM logs GROUP BY 1) ORDER BY 1
  daily-zoned-avg:
    aggs:
      days:
        date_histogram: {field: at, calendar_interval: day, time_zone: Europe/Berlin}
        aggs: {latency: {avg: {field: latency}}}
  histogram:
    aggs: {latency: {histogram: {field: latency, interval: 25, min_doc_count: 1}}}
    sql: SELECT floor(latency / 25) * 25, count(*) FROM logs GROUP BY 1 ORDER BY 1
  range-sum:
    aggs:
      sizes:
        range: {field: bytes, ranges: [{to: 1000}, {from: 1000, to: 10000}, {from: 10000}]}
        aggs: {latency: {sum: {field: latency}}}
    sql: SELECT count(*), sum(latency) FROM logs GROUP BY CASE WHEN bytes < 1000 THEN 0 WHEN bytes < 10000 THEN 1 ELSE 2 END
  composite:
    aggs:
      page:
        composite:
          size: 100
          sources: [{country: {terms: {field: country}}}, {day: {date_histogram: {field: at, calendar_interval: day}}}]
    sql: >-
      SELECT country, epoch_ms(d), n FROM (SELECT country, date_trunc('day', "at") d, count(*) n FROM logs GROUP BY 1, 2)
      ORDER BY 1, 2 LIMIT 100
  dashboard:
    query: {range: {at: {gte: "2026-01-12", lt: "2026-01-19"}}}
    aggs:
      pages: {terms: {field: url}}
      timeline: {date_histogram: {field: at, fixed_interval: 3h}, aggs: {statuses: {terms: {field: status}}}}
      users: {cardinality: {field: user}}
      latency: {avg: {field: latency}}

wide:
  # The terms family
  terms-top-500:
    aggs: {pages: {terms: {field: url, size: 500}}}
    sql: SELECT url, count(*) n FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 500
    estimates: true
  terms-regex-include:
    aggs: {pages: {terms: {field: url, include: "/shop/4[0-9]/.*", exclude: ".*7"}}}
    sql: >-
      SELECT url, count(*) n FROM logs WHERE regexp_full_match(url, '/shop/4[0-9]/.*') AND url NOT LIKE '%7'
      GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
    estimates: true
  terms-by-key:
    aggs: {users: {terms: {field: user, size: 50, order: {_key: asc}}}}
    sql: SELECT "user", count(*) FROM logs GROUP BY 1 ORDER BY 1 LIMIT 50
  terms-ip:
    query: {term: {status: 404}}
    aggs: {clients: {terms: {field: client}}}
  terms-missing-multivalued:
    aggs: {tags: {terms: {field: tags, missing: untagged}, aggs: {slowest: {max: {field: latency}}}}}
  terms-narrow-filter:
    query: {bool: {filter: [{term: {status: 503}}, {term: {method: POST}}]}}
    aggs: {countries: {terms: {field: country, size: 5}, aggs: {latency: {avg: {field: latency}}}}}
    sql: >-
      SELECT country, count(*) n, avg(latency) FROM logs WHERE status = 503 AND method = 'POST'
      GROUP BY 1 ORDER BY n DESC, 1 LIMIT 5
    estimates: true
  terms-wide-filter:
    query: {bool: {must_not: [{term: {method: HEAD}}, {terms: {status: [301, 304]}}]}}
    aggs: {countries: {terms: {field: country}, aggs: {traffic: {sum: {field: bytes}}}}}
    sql: >-
      SELECT country, count(*) n, sum(bytes) FROM logs WHERE method <> 'HEAD' AND status NOT IN (301, 304)
      GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  multi-terms:
    # No pair is cut, because only OpenSearch can be asked, and its error bound is not Elasticsearch's.
    aggs: {pairs: {multi_terms: {terms: [{field: country}, {field: status}], shard_size: 2000}}}
    sql: SELECT country, status, count(*) n FROM logs GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10
  rare-terms:
    query: {bool: {filter: [{term: {status: 503}}, {term: {method: PUT}}]}}
    aggs: {countries: {rare_terms: {field: country, max_doc_count: 2}}}
  significant-terms:
    query: {range: {status: {gte: 500}}}
    aggs: {countries: {significant_terms: {field: country}}}
  deep-tree:
    aggs:
      countries:
        terms: {field: country, size: 5}
        aggs:
          methods:
            terms: {field: method, size: 3}
            aggs:
              statuses:
                terms: {field: status, size: 3}
                aggs: {weeks: {date_histogram: {field: at, calendar_interval: week}, aggs: {latency: {avg: {field: latency}}}}}

  # Other buckets
  timeline-by-term:
    aggs: {days: {date_histogram: {field: at, fixed_interval: 12h}, aggs: {methods: {terms: {field: method}}}}}
    sql: SELECT method, count(*) FROM logs GROUP BY epoch_ms("at") // 43200000, 1
  last-hour-by-minute:
    query: {range: {at: {gte: "2026-02-03T23:00:00Z"}}}
    aggs: {minutes: {date_histogram: {field: at, fixed_interval: 1m}, aggs: {traffic: {sum: {field: bytes}}}}}
    sql: SELECT count(*), sum(bytes) FROM logs WHERE "at" >= '2026-02-03 23:00:00' GROUP BY date_trunc('minute', "at")
  auto-date-histogram:
    aggs: {timeline: {auto_date_histogram: {field: at, buckets: 50}, aggs: {slowest: {max: {field: latency}}}}}
  date-range:
    aggs:
      periods:
        date_range: {field: at, ranges: [{from: "2026-01-21", to: "2026-01-28"}, {from: "2026-01-28"}]}
        aggs: {users: {cardinality: {field: user}}}
  ip-range:
    aggs: {networks: {ip_range: {field: client, ranges: [{mask: 10.0.0.0/10}, {mask: 10.64.0.0/10}, {from: 10.128.0.0}]}}}
  filters:
    aggs:
      outcomes:
        filters:
          filters: {good: {range: {status: {lt: 400}}}, missing: {term: {status: 404}}, slow: {range: {latency: {gte: 200}}}}
        aggs: {traffic: {avg: {field: bytes}}}
    sql: >-
      SELECT avg(bytes) FILTER (status < 400), avg(bytes) FILTER (status = 404), avg(bytes) FILTER (latency >= 200) FROM logs
  adjacency-matrix:
    aggs:
      overlap:
        adjacency_matrix:
          filters: {posts: {term: {method: POST}}, errors: {range: {status: {gte: 400}}}, tagged: {exists: {field: tags}}}
  global-and-missing:
    query: {term: {method: PUT}}
    aggs:
      untagged: {missing: {field: tags}}
      latency: {avg: {field: latency}}
      everything: {global: {}, aggs: {latency: {avg: {field: latency}}}}
    sql: SELECT count(*) FILTER (method = 'PUT' AND len(tags) = 0), avg(latency) FILTER (method = 'PUT'), avg(latency) FROM logs
  composite-later-page:
    aggs:
      page:
        composite: {size: 500, sources: [{user: {terms: {field: user}}}], after: {user: user-5}}
        aggs: {traffic: {sum: {field: bytes}}}
    sql: SELECT "user", count(*), sum(bytes) FROM logs WHERE "user" > 'user-5' GROUP BY 1 ORDER BY 1 LIMIT 500

  # Metrics and pipelines
  metric-tiles:
    aggs:
      first: {min: {field: at}}
      slowest: {max: {field: latency}}
      traffic: {sum: {field: bytes}}
      tags: {value_count: {field: tags}}
      latency: {weighted_avg: {value: {field: latency}, weight: {field: bytes}}}
    sql: SELECT epoch_ms(min("at")), max(latency), sum(bytes), sum(len(list_distinct(tags))), sum(latency::DOUBLE * bytes) / sum(bytes) FROM logs
  cardinality-numeric:
    aggs: {sizes: {cardinality: {field: bytes}}}
    sql: SELECT approx_count_distinct(bytes) FROM logs
    estimates: true
  daily-users:
    aggs: {days: {date_histogram: {field: at, calendar_interval: day}, aggs: {users: {cardinality: {field: user}}}}}
    sql: SELECT approx_count_distinct("user") FROM logs GROUP BY date_trunc('day', "at")
    estimates: true
  percentiles-hdr:
    aggs:
      methods:
        terms: {field: method}
        aggs: {sizes: {percentiles: {field: bytes, percents: [50, 95, 99], hdr: {number_of_significant_value_digits: 2}}}}
  percentile-ranks-and-deviation:
    query: {term: {method: POST}}
    aggs:
      within: {percentile_ranks: {field: latency, values: [50, 200]}}
      spread: {median_absolute_deviation: {field: latency}}
    tolerance: 0.03
  matrix-stats:
    query: {term: {method: POST}}
    aggs: {relation: {matrix_stats: {fields: [bytes, latency]}}}
    tolerance: 0.000001
  pipelines:
    aggs:
      days:
        date_histogram: {field: at, calendar_interval: day}
        aggs:
          traffic: {sum: {field: bytes}}
          change: {derivative: {buckets_path: traffic}}
          total: {cumulative_sum: {buckets_path: traffic}}
      busiest: {max_bucket: {buckets_path: days>traffic}}

  # Scripts
  script-error-rate:
    aggs:
      countries:
        terms: {field: country, size: 20}
        aggs:
          errors: {filter: {range: {status: {gte: 500}}}}
          rate: {bucket_script: {buckets_path: {errors: errors>_count, all: _count}, script: params.errors / params.all}}
  script-metric:
    aggs: {speed: {avg: {script: "doc['bytes'].value / (doc['latency'].value + 1)"}}}
    sql: SELECT avg(bytes / (latency::DOUBLE + 1)) FROM logs
  script-terms:
    aggs: {classes: {terms: {script: "doc['method'].value + ' ' + doc['status'].value / 100"}}}
    sql: SELECT method || ' ' || (status // 100), count(*) n FROM logs GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
  script-query:
    query: {bool: {filter: {script: {script: "doc['bytes'].value > 1000 * doc['latency'].value"}}}}
    aggs: {methods: {terms: {field: method}}}
    sql: SELECT method, count(*) FROM logs WHERE bytes > 1000 * latency::DOUBLE GROUP BY 1

  # Queries and hits
  latest-hits:
    size: 50
    query: {range: {status: {gte: 400}}}
    sort: [{at: desc}, {bytes: desc}]
  one-user:
    size: 20
    query: {term: {user: user-42}}
    sort: [{at: asc}]
  many-users:
    query: {terms: {user: [user-3, user-14, user-159, user-265, user-358, user-979, user-3238, user-4626, user-4338]}}
    aggs: {traffic: {sum: {field: bytes}}}
    sql: >-
      SELECT sum(bytes) FROM logs WHERE "user" IN
      ('user-3', 'user-14', 'user-159', 'user-265', 'user-358', 'user-979', 'user-3238', 'user-4626', 'user-4338')
  prefix-count:
    track_total_hits: true
    query: {prefix: {url: /shop/1}}
    sql: SELECT count(*) FROM logs WHERE url LIKE '/shop/1%'
  wildcard-and-regexp:
    query: {bool: {should: [{wildcard: {url: "*page-12*"}}, {regexp: {user: "user-[0-9]*77"}}]}}
    aggs: {statuses: {terms: {field: status}}}
    sql: >-
      SELECT status, count(*) FROM logs WHERE url LIKE '%page-12%' OR regexp_full_match("user", 'user-[0-9]*77') GROUP BY 1
  query-string:
    query: {query_string: {query: "method:(POST OR PUT) AND status:>=400 AND NOT tags:tag-11"}}
    aggs: {days: {date_histogram: {field: at, calendar_interval: day}}}
    sql: >-
      SELECT count(*) FROM logs WHERE method IN ('POST', 'PUT') AND status >= 400 AND NOT list_contains(tags, 'tag-11')
      GROUP BY date_trunc('day', "at")
  collapse:
    size: 10
    collapse: {field: country}
    sort: [{bytes: desc}]

  # One shard of orders: nested documents, points, and text in a sparse field
  nested:
    index: orders
    aggs:
      items:
        nested: {path: items}
        aggs:
          categories:
            terms: {field: items.category}
            aggs: {price: {avg: {field: items.price}}, orders: {reverse_nested: {}}}
    sql: >-
      SELECT item.category, count(*), avg(item.price), count(DISTINCT id)
      FROM (SELECT rowid id, unnest(items) item FROM orders) GROUP BY 1
  nested-query:
    index: orders
    query: {nested: {path: items, query: {bool: {filter: [{term: {items.category: toys}}, {range: {items.price: {gte: 50}}}]}}}}
    aggs: {cities: {terms: {field: city}, aggs: {revenue: {sum: {field: total}}}}}
  sparse-exists:
    index: orders
    query: {exists: {field: review}}
    aggs: {totals: {histogram: {field: total, interval: 100, min_doc_count: 1}}}
    sql: SELECT floor(total / 100) * 100, count(*) FROM orders WHERE review IS NOT NULL GROUP BY 1
  full-text:
    index: orders
    size: 10
    query: {match: {review: arrived broken}}
    sort: [_score, {ordered_at: desc}]
    highlight: {fields: {review: {}}}
    aggs: {statuses: {terms: {field: status}}}
  phrase-and-fuzzy:
    index: orders
    query: {bool: {should: [{match_phrase: {review: as described}}, {fuzzy: {review: brokn}}]}}
    aggs: {countries: {terms: {field: country}}}
  function-score:
    index: orders
    size: 10
    query: {function_score: {query: {match: {review: value}}, field_value_factor: {field: total, modifier: sqrt}}}
    sort: [_score, {ordered_at: desc}]
    tolerance: 0.00001
  geo-grid:
    index: orders
    query: {geo_bounding_box: {location: {top_left: {lat: 60, lon: -30}, bottom_right: {lat: -20, lon: 120}}}}
    aggs:
      tiles: {geotile_grid: {field: location, precision: 5}, aggs: {centre: {geo_centroid: {field: location}}}}
      view: {geo_bounds: {field: location}}
  geo-distance:
    index: orders
    query: {geo_distance: {distance: 6000km, location: {lat: 48, lon: 11}}}
    aggs:
      rings: {geo_distance: {field: location, origin: {lat: 48, lon: 11}, unit: km, ranges: [{to: 2000}, {from: 2000}]}}
      cells: {geohash_grid: {field: location, precision: 2}}

  # Many segments, with deletions
  churning-terms:
    index: churning
    aggs: {pages: {terms: {field: url}, aggs: {latency: {avg: {field: latency}}}}}
  churning-dashboard:
    index: churning
    query: {range: {at: {gte: "2026-01-12", lt: "2026-01-26"}}}
    aggs:
      timeline: {date_histogram: {field: at, calendar_interval: day}, aggs: {statuses: {terms: {field: status}}}}
      users: {cardinality: {field: user}}

  # Many shards, and few documents
  20-shards-terms-cardinality:
    index: spread
    aggs: {countries: {terms: {field: country}, aggs: {users: {cardinality: {field: user}}}}}
  20-shards-hits:
    index: spread
    size: 20
    query: {term: {method: POST}}
    sort: [{bytes: desc}, {at: desc}]
  200-shards-terms:
    index: scattered
    aggs: {pages: {terms: {field: url}}}
  200-shards-timeline:
    index: scattered
    aggs: {weeks: {date_histogram: {field: at, calendar_interval: week}, aggs: {latency: {stats: {field: latency}}}}}
  small-dashboard:
    index: small
    aggs:
      countries: {terms: {field: country}, aggs: {latency: {avg: {field: latency}}}}
      timeline: {date_histogram: {field: at, calendar_interval: day}}
  flights-origins:
    index: flights
    aggs: {origins: {terms: {field: Origin}}}
  flights-delays:
    index: flights
    query: {term: {FlightDelay: true}}
    aggs: {carriers: {terms: {field: Carrier}, aggs: {minutes: {avg: {field: FlightDelayMin}}}}}
# Filters from a few documents to nearly all of them, below what dashboards ask.
filtered:
  user-pages:
    query: {term: {user: user-7001}}
    aggs: {pages: {terms: {field: url}}}
  user-timeline:
    query: {bool: {filter: [{term: {user: user-12}}, {range: {at: {gte: "2026-01-20"}}}]}}
    aggs: {days: {date_histogram: {field: at, calendar_interval: day}, aggs: {traffic: {sum: {field: bytes}}}}}
  users-errors:
    size: 10
    query: {bool: {filter: [{terms: {user: [user-5, user-55, user-555]}}, {range: {status: {gte: 400}}}]}}
    sort: [{at: desc}]
  network-statuses:
    query: {term: {client: 10.1.0.0/16}}
    aggs: {statuses: {terms: {field: status}}}
  slowest-requests:
    size: 20
    query: {range: {latency: {gte: 600}}}
    sort: [{latency: desc}, {at: desc}]
  largest-by-country:
    query: {range: {bytes: {gte: 200000}}}
    aggs: {countries: {terms: {field: country}, aggs: {traffic: {stats: {field: bytes}}}}}
  one-hour-pages:
    query: {range: {at: {gte: "2026-01-18T09:00:00Z", lt: "2026-01-18T10:00:00Z"}}}
    aggs: {pages: {terms: {field: url, size: 20}}, users: {cardinality: {field: user}}}
  failed-puts-by-day:
    query: {bool: {filter: [{term: {method: PUT}}, {range: {status: {gte: 500}}}]}}
    aggs: {days: {date_histogram: {field: at, calendar_interval: day}}}
  section-latency:
    query: {prefix: {url: /shop/33/}}
    aggs: {latency: {percentiles: {field: latency, percents: [50, 99]}}}
    tolerance: 0.05
  one-day-dashboard:
    query: {range: {at: {gte: "2026-01-27", lt: "2026-01-28"}}}
    aggs:
      hours: {date_histogram: {field: at, fixed_interval: 1h}, aggs: {latency: {avg: {field: latency}}}}
      countries: {terms: {field: country}}
      methods: {terms: {field: method}}
  one-day-users-by-traffic:
    query: {range: {at: {gte: "2026-01-09", lt: "2026-01-10"}}}
    aggs: {users: {terms: {field: user, order: {traffic: desc}}, aggs: {traffic: {sum: {field: bytes}}}}}
  errors-by-page:
    query: {range: {status: {gte: 500}}}
    aggs: {pages: {terms: {field: url}, aggs: {users: {cardinality: {field: user}}}}}
  tag-countries:
    query: {term: {tags: tag-3}}
    aggs: {countries: {terms: {field: country}, aggs: {slowest: {max: {field: latency}}}}}
  missing-pages-composite:
    query: {term: {status: 404}}
    aggs: {page: {composite: {size: 200, sources: [{country: {terms: {field: country}}}, {method: {terms: {field: method}}}]}}}
  redirects-latest:
    query: {terms: {status: [301, 304]}}
    aggs: {methods: {terms: {field: method}, aggs: {latest: {top_hits: {size: 1, sort: [{at: desc}, {bytes: desc}]}}}}}
  posts-daily-percentiles:
    query: {term: {method: POST}}
    aggs: {days: {date_histogram: {field: at, calendar_interval: day}, aggs: {latency: {percentiles: {field: latency, percents: [95]}}}}}
    tolerance: 0.05
  posts-size-histogram:
    query: {term: {method: POST}}
    aggs: {sizes: {histogram: {field: bytes, interval: 5000, min_doc_count: 1}}}
  slow-or-failed:
    query: {bool: {should: [{range: {latency: {gte: 150}}}, {range: {status: {gte: 500}}}]}}
    aggs: {tags: {terms: {field: tags}}, traffic: {sum: {field: bytes}}}
  week-status-by-method:
    query: {range: {at: {gte: "2026-01-22", lt: "2026-01-29"}}}
    aggs: {methods: {terms: {field: method}, aggs: {statuses: {terms: {field: status}}}}}
  week-gets-users:
    query: {bool: {filter: [{range: {at: {gte: "2026-01-07", lt: "2026-01-14"}}}, {term: {method: GET}}]}}
    aggs: {countries: {terms: {field: country, size: 5}, aggs: {users: {cardinality: {field: user}}}}}
  week-script:
    query: {range: {at: {gte: "2026-01-15", lt: "2026-01-22"}}}
    aggs: {kilobytes: {stats: {script: "doc['bytes'].value / 1024.0"}}}
  untagged-ranges:
    query: {bool: {must_not: {exists: {field: tags}}}}
    aggs: {latency: {range: {field: latency, ranges: [{to: 20}, {from: 20, to: 100}, {from: 100}]}}}
  small-responses-pages:
    query: {range: {bytes: {lt: 3000}}}
    aggs: {pages: {terms: {field: url, size: 25}}}
  fortnight-timeline:
    query: {range: {at: {gte: "2026-01-10", lt: "2026-01-24"}}}
    aggs: {timeline: {date_histogram: {field: at, fixed_interval: 6h}, aggs: {countries: {terms: {field: country, size: 3}}}}}
  tagged-traffic:
    query: {exists: {field: tags}}
    aggs: {tags: {terms: {field: tags, order: {traffic: desc}}, aggs: {traffic: {sum: {field: bytes}}}}}
  gets-by-week:
    query: {term: {method: GET}}
    aggs: {weeks: {date_histogram: {field: at, calendar_interval: week}, aggs: {latency: {extended_stats: {field: latency}}}}}
  good-users:
    query: {range: {status: {lt: 400}}}
    aggs: {users: {terms: {field: user, size: 15}}}
  good-by-outcome:
    query: {query_string: {query: "status:200 AND NOT method:HEAD"}}
    aggs: {speed: {filters: {filters: {fast: {range: {latency: {lt: 50}}}, slow: {range: {latency: {gte: 50}}}}}, aggs: {largest: {max: {field: bytes}}}}}
  all-but-one-user:
    query: {bool: {must_not: {term: {user: user-1}}}}
    aggs: {countries: {terms: {field: country}, aggs: {latency: {avg: {field: latency}}}}, pages: {cardinality: {field: url}}}
  all-but-errors-hits:
    size: 10
    track_total_hits: true
    query: {bool: {must_not: {range: {status: {gte: 500}}}}}
    sort: [{bytes: desc}, {at: desc}]
