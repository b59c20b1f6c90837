# yaml-language-server: $schema=scenario.schema.json
title: Four ways to get the top terms right

variables: {trials: 100}

steps:
  - load: {index: orders, generate: orders, documents: 6000, shards: 12}

  # The problem: a good customer is rarely among the best 25 of every shard.
  - measure:
      index: orders
      trials: $trials
      search: {aggs: {customers: {terms: {field: customer}}}}
  - expect: {trials.right.rate: {at_most: 0.05}}

  # 1. One shard. It has nothing to merge, and nothing to spread the work over.
  - measure:
      index: orders
      shards: 1
      search: {aggs: {customers: {terms: {field: customer}}}}
  - expect: {right: true}

  # 2. Routing by the field puts each term on one shard. It helps only that field.
  - measure:
      index: orders
      layout: routing:customer
      search: {aggs: {customers: {terms: {field: customer}}}}
  - expect: {right: true}

  # 3. A larger shard_size shrinks the error, but in so long a tail only nearly every term ends it.
  - measure:
      index: orders
      sweep: {shard_size: [25, 100, 200, 300, 400, 500]}
      trials: $trials
      search: {aggs: {customers: {terms: {field: customer, shard_size: $shard_size}}}}
  - expect: {runs.0.right: false, runs.-1.right: true}

  # 4. A size that covers every term cuts nothing. The client then picks the top ten.
  - measure:
      index: orders
      search: {aggs: {customers: {terms: {field: customer, size: 3000}}}}
  - expect: {right: true}
