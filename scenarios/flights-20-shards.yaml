# yaml-language-server: $schema=scenario.schema.json
# The flights are generated. To use a file of your own, such as Kibana's sample:
#   shardlab run flights-20-shards.yaml --set file=flights.ndjson --set mapping=flights.index.json
title: The ten busiest origins, after reindexing into ${shards} shards

variables:
  shards: 20
  trials: 100
  file:
  mapping:

steps:
  - load: {index: flights, generate: flights, documents: 13000, file: $file, mapping: $mapping}
  - reindex: {from: flights, to: my_flights, shards: $shards}

  # With default settings, each shard reports only its own top 25.
  - measure:
      index: my_flights
      search:
        aggs:
          origins:
            terms: {field: Origin}

  # The usual advice is to raise shard_size. How far? Each value gets many trials.
  - measure:
      index: my_flights
      sweep: {shard_size: [25, 50, 75, 100, 150, 200]}
      trials: $trials
      search:
        aggs:
          origins:
            terms: {field: Origin, shard_size: $shard_size}

  # There are fewer than 200 airports, so the last run cuts nothing.
  - expect: {runs.-1.right: true, runs.-1.trials.right.rate: 1}
