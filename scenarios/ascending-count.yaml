# yaml-language-server: $schema=scenario.schema.json
# A term that is rare on one shard looks rare overall, since the shards that hold most of it cut it.
title: The rarest origins, by ascending count

steps:
  - load: {index: flights, generate: flights, documents: 6000, shards: 10}

  - measure:
      index: flights
      search: {aggs: {rarest: {terms: {field: Origin, size: 5, order: {_count: asc}}}}}
  - expect:
      right_keys: false
      worst_error: {at_least: 0.5}
      aggregations.rarest.bound: -1

  # rare_terms is made for this question.
  - measure:
      index: flights
      search: {aggs: {rarest: {rare_terms: {field: Origin, max_doc_count: 15}}}}
  - expect: {right: true, values: {at_least: 1}}
