# The indices of a race. Only those that a chosen request reads are loaded.
#   share      its size, as a share of --documents; or `documents`, a fixed size
#   churns     one client refreshes after every bulk and deletes a tenth, and nothing is force-merged;
#              otherwise two clients load it, and each shard is merged into one segment
#   columns    DuckDB's table, for the requests that have SQL
logs:
  generator: weblogs
  share: 1
  shards: 2
  columns: >-
    "at": 'TIMESTAMP', url: 'VARCHAR', "user": 'VARCHAR', country: 'VARCHAR', method: 'VARCHAR',
    status: 'INTEGER', bytes: 'BIGINT', latency: 'FLOAT', tags: 'VARCHAR[]'
orders:
  generator: orders
  share: 0.1
  shards: 1
  columns: >-
    ordered_at: 'TIMESTAMP', customer: 'VARCHAR', city: 'VARCHAR', status: 'VARCHAR',
    review: 'VARCHAR', total: 'DOUBLE',
    items: 'STRUCT(product VARCHAR, category VARCHAR, price DOUBLE, quantity INTEGER)[]'
churning: {generator: weblogs, share: 0.15, shards: 2, churns: true}
spread: {generator: weblogs, share: 0.1, shards: 20}
scattered: {generator: weblogs, share: 0.05, shards: 200}
small: {generator: weblogs, documents: 10000, shards: 1}
flights: {generator: flights, documents: 13000, shards: 20}
