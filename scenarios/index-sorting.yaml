# yaml-language-server: $schema=scenario.schema.json
# A sorted index pays at every refresh and merge. Searches gain only where they follow its order.
title: Index sorting

variables: {events: 100000}

steps:
  - workload:
      for: 30s
      sweep: {sorted_by: [null, bytes]}
      setup:
        - load:
            index: logs
            generate: weblogs
            documents: $events
            mapping: {settings: {sort.field: $sorted_by, requests.cache.enable: false, queries.cache.enabled: false}}
      clients:
        smallest:
          send: |
            GET logs/_search
            {"sort": {"bytes": "asc"}, "track_total_hits": false}
        largest:
          send: |
            GET logs/_search
            {"sort": {"bytes": "desc"}, "track_total_hits": false}
        range:
          send: |
            GET logs/_count
            {"query": {"range": {"bytes": {"gte": 1000}}}}
        composite:
          send: |
            GET logs/_search
            {"size": 0, "track_total_hits": false, "query": {"term": {"method": "GET"}},
             "aggs": {"page": {"composite": {"sources": [{"bytes": {"terms": {"field": "bytes"}}}]}}}}
        ingest: {write: logs, generate: weblogs, rate: 2, time_field: at}

  - expect:
      runs.1.clients.smallest.modelled_ms.p50: {below: runs.0.clients.smallest.modelled_ms.p50}
      runs.1.clients.range.modelled_ms.p50: {below: runs.0.clients.range.modelled_ms.p50}
      runs.1.clients.composite.modelled_ms.p50: {below: runs.0.clients.composite.modelled_ms.p50}
      runs.0.modelled_cpu_ms.write: {below: runs.1.modelled_cpu_ms.write}
