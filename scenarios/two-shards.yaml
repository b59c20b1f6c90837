# yaml-language-server: $schema=scenario.schema.json
# Each shard sends only its own two best sellers. Oil is third on both, and first overall.
title: The top two of two shards

steps:
  - load: {index: sales, file: two-shards.csv, shards: 2}

  - measure:
      index: sales
      search: {aggs: {best: {terms: {field: product, size: 2, shard_size: 2}}}}
  - expect:
      aggregations.best.missing: {contains: oil}

  - explain:
      index: sales
      search: {aggs: {best: {terms: {field: product, size: 2, shard_size: 2}}}}
  - expect: {terms.0.key: oil, terms.0.lost: 6}

  # Here a shard has at most four products to send.
  - measure:
      index: sales
      search: {aggs: {best: {terms: {field: product, size: 2, shard_size: 4}}}}
  - expect: {right: true, aggregations.best.buckets.0.key: oil}
