# yaml-language-server: $schema=scenario.schema.json
# The request cache answers a repeated search only until a refresh shows new documents.
title: The shard request cache, against the refresh interval

variables: {events: 100000}

steps:
  - workload:
      for: 1m
      sweep: {refresh_interval: [1s, 30s], size: [0, 10]}
      setup:
        - load:
            index: logs
            generate: weblogs
            documents: $events
            mapping: {settings: {refresh_interval: $refresh_interval}}
      clients:
        dashboard:
          rate: 1
          send: |
            GET logs/_search
            {"size": ${size}, "aggs": {"countries": {"terms": {"field": "country"},
                                       "aggs": {"slow": {"percentiles": {"field": "latency"}}}}}}
        ingest: {write: logs, generate: weblogs, rate: 5, batch: 10, time_field: at}

  - expect:
      # Refreshing every second, most searches find the cache empty.
      runs.0.request_cache.hit_rate: {at_most: 0.5}
      runs.0.request_cache.misses.refreshed_since: {at_least: 20}
      runs.2.request_cache.hit_rate: {at_least: 0.9}
      runs.2.clients.dashboard.modelled_ms.p50: {below: runs.0.clients.dashboard.modelled_ms.p50}
      # A search that asks for hits is never cached, however rare the refreshes.
      runs.3.request_cache.hits: 0
