# yaml-language-server: $schema=scenario.schema.json
# A shard ranks a city by the mean of the few flights that it happens to hold, and the coordinator
# averages only the shards on which the city looked dear. The engine gives no bound.
title: The dearest destinations, ordered by a sub-aggregation

variables: {trials: 50}

steps:
  - load: {index: flights, generate: flights, documents: 6000, shards: 10}

  - measure:
      index: flights
      search:
        aggs:
          dearest:
            terms: {field: Dest, size: 5, order: {price: desc}}
            aggs: {price: {avg: {field: AvgTicketPrice}}}
  - expect: {right_keys: false, aggregations.dearest.bound: -1}

  # Nothing short of all 156 airports is safe.
  - measure:
      index: flights
      sweep: {shard_size: [17, 50, 100, 130, 156]}
      trials: $trials
      search:
        aggs:
          dearest:
            terms: {field: Dest, size: 5, shard_size: $shard_size, order: {price: desc}}
            aggs: {price: {avg: {field: AvgTicketPrice}}}
  - expect: {runs.2.right: false, runs.-1.right: true}
