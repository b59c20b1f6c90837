# yaml-language-server: $schema=scenario.schema.json
# Below precision_threshold the count is all but exact. Above it, HyperLogLog++ estimates, and its
# error depends on the values alone: every trial on the same documents gives the same answer.
title: Distinct users against precision_threshold

steps:
  - load: {index: logs, generate: weblogs, documents: 20000, shards: 5}

  - measure:
      index: logs
      sweep: {precision_threshold: [30, 100, 300, 1000, 3000, 10000, 40000]}
      search:
        aggs:
          users: {cardinality: {field: user, precision_threshold: $precision_threshold}}
  - expect:
      runs.0.worst_error: {at_least: 0.01}
      runs.-1.worst_error: {at_most: 0.001}
