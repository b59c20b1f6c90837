# yaml-language-server: $schema=scenario.schema.json
# Node 1 first slows down and then dies. Without replicas, the answers are partial from then on.
title: A node fails

cluster: {nodes: 3}

steps:
  - workload:
      for: 1m
      sweep: {replicas: [0, 1]}
      setup:
        - load: {index: flights, generate: flights, documents: 13000, shards: 6, mapping: {settings: {requests.cache.enable: false}}}
        - console: |
            PUT flights/_settings
            {"number_of_replicas": ${replicas}}
      clients:
        dashboard:
          rate: 5
          arrivals: even
          send: |
            GET flights/_search
            {"size": 0, "timeout": "200ms", "aggs": {"origins": {"terms": {"field": "Origin", "shard_size": 200}}}}
        billing:
          send: GET flights/_search?size=0&allow_partial_search_results=false
      faults:
        - {at: 15s, slow: 1, by: 2000}
        - {at: 30050ms, stop: 1}

  - expect:
      runs.0.clients.dashboard.timeline.0.partial: 0
      runs.0.clients.dashboard.timed_out: {at_least: 1}
      runs.0.clients.dashboard.partial_answers.median_error: {at_least: 0.3}
      runs.0.clients.billing.timeline.-1.whole: 0
      # With replicas, searches steer round the slow node, and carry on whole once it is dead.
      runs.1.clients.dashboard.timed_out: {below: runs.0.clients.dashboard.timed_out}
      runs.1.clients.dashboard.timeline.-1.partial: 0
      runs.1.clients.billing.timeline.-1.failed: 0
