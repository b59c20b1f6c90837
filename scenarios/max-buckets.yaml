# yaml-language-server: $schema=scenario.schema.json
# A size large enough to be exact can trip search.max_buckets. Composite pages through every bucket.
title: Too many buckets, and paging with composite

steps:
  - load: {index: flights, generate: flights, documents: 3000, shards: 5}

  - console: |
      PUT _cluster/settings
      {"persistent": {"search.max_buckets": 500}}

      GET flights/_search?size=0
      {"aggs": {"from": {"terms": {"field": "Origin", "size": 200},
        "aggs": {"to": {"terms": {"field": "Dest", "size": 200}}}}}}
  - expect: {error.caused_by.type: too_many_buckets_exception}

  # Each page is exact. Pass its after_key as "after" to get the next.
  - measure:
      index: flights
      search:
        aggs:
          routes:
            composite:
              size: 400
              sources: [{from: {terms: {field: Origin}}}, {to: {terms: {field: Dest}}}]
  - expect: {right: true, aggregations.routes.buckets: {size: 400}}

  - measure:
      index: flights
      search:
        aggs:
          routes:
            composite:
              size: 400
              sources: [{from: {terms: {field: Origin}}}, {to: {terms: {field: Dest}}}]
              after: {from: M, to: ""}
  - expect: {right: true, aggregations.routes.buckets: {size: 400}}
