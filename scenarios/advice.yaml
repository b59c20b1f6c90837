# yaml-language-server: $schema=scenario.schema.json
title: Are the ten busiest destinations right, and what should change?

variables: {trials: 1000}

steps:
  - load: {index: flights, generate: flights, documents: 13000, shards: 20}

  - advise:
      index: flights
      trials: $trials
      search: {aggs: {destinations: {terms: {field: Dest}}}}
  - expect:
      advice.destinations.finding: raise
      advice.destinations.shard_size: {at_least: 26, at_most: 120}

  # Which shards lost which terms, in one layout.
  - explain:
      index: flights
      search: {aggs: {destinations: {terms: {field: Dest}}}}
