# Read and validated, never run. With the bundled scenarios, it uses every option of the schema.
cluster: {engine: os3, nodes: 2, cores: 8, seed: 7}
steps:
  - load: {index: a, file: two-shards.csv, mapping: {properties: {}}, types: {zip: keyword}, decimal: comma, dates: dmy, time_zone: Europe/Paris, split: {zip: true}}
  - measure:
      load: {generate: {millis: {distribution: lognormal, median: 40, sigma: 2, type: long}}}
      segments: 4
      cores: 4
      search: {aggs: {slowest: {max: {field: millis}}}}
  - advise:
      load: {generate: flights}
      engine: es8
      shards: 3
      layout: daily:timestamp
      segments: 4
      cores: 4
      trials: 500
      confidence: 0.9
      tolerance: 0.05
      search: {aggs: {top: {terms: {field: Origin}}}}
  - explain:
      load: {generate: flights}
      engine: es8
      shards: 3
      layout: random
      segments: 4
      cores: 4
      aggregation: outer>inner
      in: [Rain]
      key: [AB, 7]
      search: {aggs: {outer: {terms: {field: DestWeather}, aggs: {inner: {terms: {field: Origin}}}}}}
  - fault: {partition: [1]}
  - advance: 1m
  - workload:
      for: 10s
      window: 2s
      cluster:
        request_cache_bytes: 1000
        query_cache_bytes: 1000
        simulation: {start: 2026-01-01, latency: 1ms, bandwidth: 1000000, search_queue: 5, detection: 1s, patience: 10s}
      setup: []
      clients:
        users: {send: "GET a/_count?q=n:${n}", draw: {n: {type: long}}, arrivals: even}
        replay: {log: src/test/resources/dev/shardlab/scenario/requests.ndjson, speed: 2}
      faults: [{lose: 0.1}, {at: 1s, heal: true}, {at: 2s, restart: 1}]
