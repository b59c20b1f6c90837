# yaml-language-server: $schema=scenario.schema.json
# After each refresh, the first search on a keyword must merge the terms of all segments.
# eager_global_ordinals moves that work into the refresh, whether or not a search follows.
title: Eager global ordinals

variables: {events: 100000}

steps:
  - workload:
      for: 1m
      sweep: {eager: [false, true]}
      setup:
        - load: {index: logs, generate: weblogs, documents: $events}
        - console: |
            PUT logs/_mapping
            {"properties": {"user": {"type": "keyword", "eager_global_ordinals": ${eager}}}}
      clients:
        dashboard:
          rate: 0.2
          arrivals: even
          send: |
            GET logs/_search
            {"size": 0, "query": {"term": {"status": 500}}, "aggs": {"users": {"terms": {"field": "user"}}}}
        ingest: {write: logs, generate: weblogs, rate: 5, batch: 10, time_field: at}

  - expect:
      runs.1.clients.dashboard.modelled_ms.p50: {below: runs.0.clients.dashboard.modelled_ms.p50}
      # With five refreshes to a search, most of the eager builds are never used.
      runs.0.work.ordinals: {below: runs.1.work.ordinals}
      runs.0.modelled_cpu_ms.write: {below: runs.1.modelled_cpu_ms.write}
