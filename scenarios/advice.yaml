# yaml-language-server: $schema=scenario.schema.json
title: Are the twelve busiest destinations right?

variables: {trials: 1000}

steps:
  - load: {index: flights, generate: flights, documents: 13000, shards: 20}

  - advise:
      index: flights
      trials: $trials
      search: {aggs: {destinations: {terms: {field: Dest, size: 12}}}}
  - expect:
      advice.destinations.finding: raise
      advice.destinations.shard_size: {at_least: 29, at_most: 130}

  - measure:
      index: flights
      sweep: {shard_size: [15, 25, 35, 45, 55, 65, 75]}
      trials: 150
      search: {aggs: {destinations: {terms: {field: Dest, size: 12, shard_size: $shard_size}}}}
  - expect: {runs.0.trials.right.rate: {at_most: 0.2}}

  # Which shards lost which terms, in one trial.
  - explain:
      index: flights
      search: {aggs: {destinations: {terms: {field: Dest, size: 12}}}}
