# yaml-language-server: $schema=scenario.schema.json
# Depth first fills the sub-aggregations of every user, and then keeps ten users. Breadth first, which
# the engines choose by themselves on such a field, cuts first and then replays the documents.
title: collect_mode

variables: {events: 100000}

steps:
  - load: {index: logs, generate: weblogs, documents: $events}
  - workload:
      for: 10s
      sweep: {collect_mode: [depth_first, breadth_first]}
      clients:
        dashboard:
          arrivals: even
          send: |
            GET logs/_search?request_cache=false
            {"size": 0, "aggs": {"users": {"terms": {"field": "user", "collect_mode": "${collect_mode}"},
                                           "aggs": {"pages": {"terms": {"field": "url"}}}}}}

  - expect:
      runs.1.work.buckets: {below: runs.0.work.buckets}
      runs.1.clients.dashboard.modelled_ms.p50: {below: runs.0.clients.dashboard.modelled_ms.p50}
