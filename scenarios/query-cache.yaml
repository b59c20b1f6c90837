# yaml-language-server: $schema=scenario.schema.json
# A filter is cached once it has been seen often enough. One that ends at "now" is never seen twice.
title: The node query cache, and rounding now

variables: {events: 100000}

steps:
  - load: {index: logs, generate: weblogs, documents: $events}
  - workload:
      for: 2m
      sweep: {since: [now-20d, now-20d/m, now-20d/h]}
      clients:
        dashboard:
          rate: 1
          send: |
            GET logs/_search
            {"size": 0, "query": {"bool": {"filter": {"range": {"at": {"gte": "${since}"}}}}},
             "aggs": {"bytes": {"sum": {"field": "bytes"}}}}

  - expect:
      runs.0.query_cache.hits: 0
      runs.1.query_cache.hit_rate: {at_least: 0.85}
      runs.1.modelled_cpu_ms.search: {below: runs.0.modelled_cpu_ms.search}
      # Rounded or not, "now" keeps the result out of the request cache.
      runs.2.request_cache.hits: 0
