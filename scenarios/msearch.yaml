# yaml-language-server: $schema=scenario.schema.json
# A shard runs the aggregations of one request one after another. As separate searches they run
# side by side, but only if there are idle cores, and each evaluates the query again.
title: _msearch against one request with many aggregations

variables:
  events: 100000
  slow: {percentiles: {field: latency}}
  large: {percentiles: {field: bytes}}
  spread: {median_absolute_deviation: {field: latency}}

steps:
  - workload:
      for: 40s
      sweep: {cores: [1, 4]}
      cluster: {cores: $cores}
      setup:
        - load: {index: logs, generate: weblogs, documents: $events, mapping: {settings: {requests.cache.enable: false}}}
      clients:
        one_request:
          rate: 0.5
          send: |
            GET logs/_search
            {"size": 0, "aggs": {"slow": ${slow}, "large": ${large}, "spread": ${spread}}}
        msearch:
          rate: 0.5
          send: |
            GET logs/_msearch
            {}
            {"size": 0, "aggs": {"slow": ${slow}}}
            {}
            {"size": 0, "aggs": {"large": ${large}}}
            {}
            {"size": 0, "aggs": {"spread": ${spread}}}

  - expect:
      runs.1.clients.msearch.modelled_ms.p50: {below: runs.1.clients.one_request.modelled_ms.p50}
      # The gain comes from the cores: on one, there is none.
      runs.1.clients.msearch.modelled_ms.max: {below: runs.0.clients.msearch.modelled_ms.p50}
