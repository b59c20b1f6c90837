# yaml-language-server: $schema=scenario.schema.json
# The engines use different t-digests, so the same request has different errors on each.
title: Latency percentiles across the engines

variables: {trials: 10}

steps:
  - load: {index: logs, generate: weblogs, documents: 10000, shards: 5}

  - measure:
      index: logs
      search: {aggs: {latency: {percentiles: {field: latency, percents: [50, 95, 99, 99.9]}}}}
  - expect: {right: false, worst_error: {at_most: 0.2}}

  - measure:
      index: logs
      sweep: {engine: [es7, es8, os2, os3], compression: [25, 100, 400]}
      engine: $engine
      trials: $trials
      search:
        aggs:
          latency:
            percentiles: {field: latency, percents: [50, 99], tdigest: {compression: $compression}}
  - expect:
      runs: {size: 12}
      runs.-1.worst_error: {at_most: 0.02}
