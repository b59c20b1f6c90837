# yaml-language-server: $schema=scenario.schema.json
# What the engines could do instead of guessing a shard_size: ask the shards again.
title: One, two or three rounds for the top pages

variables: {trials: 100}

steps:
  - load:
      index: visits
      documents: 20000
      shards: 10
      generate:
        page: {distribution: zipf, values: 20000, skew: 0.55}

  - measure:
      index: visits
      sweep: {reduce: [stock, refine, exact]}
      reduce: $reduce
      trials: $trials
      search: {aggs: {pages: {terms: {field: page, size: 20, shard_size: 20}}}}
  - expect:
      runs.0.right: false
      runs.1.wrong_values: 0
      runs.2.right: true
      runs.2.trials.right.rate: 1

  # The stock reduce is sure to be right only if every shard sends every term.
  - measure:
      index: visits
      sweep: {shard_size: [20, 200, 2000]}
      reduce: stock
      search: {aggs: {pages: {terms: {field: page, size: 20, shard_size: $shard_size}}}}
  - expect: {runs.-1.right: true}
