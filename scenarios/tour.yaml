# yaml-language-server: $schema=scenario.schema.json
title: Every family of aggregations, and which of them can be wrong

steps:
  - load: {index: orders, generate: orders, documents: 5000, shards: 8}

  # Exact metrics, and buckets that are all returned, are right on any number of shards.
  - measure:
      index: orders
      search:
        aggs:
          takings: {stats: {field: total}}
          area: {geo_bounds: {field: location}}
          sizes: {range: {field: total, ranges: [{to: 50}, {from: 50, to: 200}, {from: 200}]}}
          returned: {filter: {term: {status: returned}}}
          items:
            nested: {path: items}
            aggs: {units: {sum: {field: items.quantity}}}
          months:
            date_histogram: {field: ordered_at, calendar_interval: month, format: yyyy-MM}
            aggs:
              dearest: {top_hits: {size: 1, sort: {total: desc}}}
              takings: {sum: {field: total}}
              so_far: {cumulative_sum: {buckets_path: takings}}
  - expect: {right: true}

  # Sketches estimate.
  - measure:
      index: orders
      search:
        aggs:
          customers: {cardinality: {field: customer, precision_threshold: 100}}
          spread: {percentiles: {field: total, percents: [50, 99]}}
          deviation: {median_absolute_deviation: {field: total}}
  - expect: {right: false, worst_error: {at_most: 0.1}}

  # Lists that each shard cuts lose documents, and so does whatever is computed from them.
  - measure:
      index: orders
      search:
        aggs:
          customers:
            terms: {field: customer, size: 5}
            aggs: {spent: {sum: {field: total}}}
          spent_by_the_five: {sum_bucket: {buckets_path: customers>spent}}
          places: {geotile_grid: {field: location, precision: 6, size: 5, shard_size: 5}}
          returned:
            filter: {term: {status: returned}}
            aggs: {words: {significant_text: {field: review, size: 3}}}
  - expect:
      right: false
      aggregations.spent_by_the_five.error: {not: 0}
