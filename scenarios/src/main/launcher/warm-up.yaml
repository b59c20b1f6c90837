# The launcher runs this once after each build, and archives the classes that it loads.
title: Warm-up
steps:
  - load: {index: table, file: warm-up.csv}
  - load: {index: lines, file: warm-up.ndjson, mapping: warm-up.index.json, shards: 3}
  - load: {index: flights, generate: flights, documents: 500}
  - reindex: {from: flights, to: spread, shards: 5}
  - measure:
      index: spread
      search:
        query: {bool: {filter: [{range: {timestamp: {gte: 2020-01-01}}}, {term: {Cancelled: false}}]}}
        aggs:
          origins:
            terms: {field: Origin, size: 3, shard_size: 3}
            aggs: {price: {avg: {field: AvgTicketPrice}}, delay: {stats: {field: FlightDelayMin}}}
          flights: {cardinality: {field: FlightNum}}
          prices: {percentiles: {field: AvgTicketPrice}}
          weeks: {date_histogram: {field: timestamp, calendar_interval: week}}
  - measure:
      index: lines
      sweep: {size: [1]}
      search: {aggs: {cities: {terms: {field: city, size: $size}}}}
  - expect: {runs.0.shards: 3}
  - console: |
      PUT notes/_doc/1?refresh
      {"text": "warm"}
      GET notes/_search
