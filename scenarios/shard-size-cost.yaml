# yaml-language-server: $schema=scenario.schema.json
# Raising shard_size makes the answer right. Every shard then builds and sends that many buckets.
title: What a larger shard_size costs

cluster: {nodes: 4, simulation: {}}

variables:
  events: 100000
  sizes: [25, 250, 2500]

steps:
  - load: {index: logs, generate: weblogs, documents: $events, shards: 20}
  - measure:
      index: logs
      sweep: {shard_size: $sizes}
      search: {aggs: {users: {terms: {field: user, shard_size: $shard_size}}}}
  - expect: {runs.0.right: false}
  - workload:
      for: 10s
      sweep: {shard_size: $sizes}
      clients:
        dashboard:
          arrivals: even
          send: |
            GET logs/_search?request_cache=false
            {"size": 0, "aggs": {"users": {"terms": {"field": "user", "shard_size": ${shard_size}}}}}
  - expect:
      runs.0.bytes_between_nodes: {below: runs.1.bytes_between_nodes}
      runs.0.clients.dashboard.modelled_ms.p50: {below: runs.-1.clients.dashboard.modelled_ms.p50}
