# Run it in a bounded heap:
#   SHARDLAB_JAVA_OPTIONS=-Xmx4g ./shardlab run bench/hundred-million.yaml
title: ${documents} rows of two fields

variables:
  documents: 100000000
  trials:

steps:
  - load:
      index: rows
      documents: $documents
      shards: 20
      generate:
        page: {distribution: zipf, values: 100000, skew: 0.6}
        millis: {distribution: lognormal}
  - expect: {documents: $documents}
  - measure:
      index: rows
      trials: $trials
      search:
        aggs:
          pages:
            terms: {field: page}
            aggs:
              mean: {avg: {field: millis}}
  - expect: {matched: $documents}
