# Read and validated, never run. With the bundled scenarios, it uses every option of the schema.
cluster: {engine: os3, nodes: 2, cores: 8, seed: 7}
steps:
  - load: {index: a, file: two-shards.csv, mapping: {properties: {}}, types: {zip: keyword}, decimal: comma, dates: dmy}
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
