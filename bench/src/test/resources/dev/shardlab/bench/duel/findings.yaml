# Small inputs on which a duel found Shardlab wrong, with what the real engines answered.
# An engine is absent where it answered 500, or where the build that was asked lacked the feature.

- about: the background of significant terms, with nested and deleted documents
  shards: 1
  properties: {"k": {"type": "keyword"}, "b": {"type": "boolean"}, "n": {"type": "long"}, "it": {"type": "nested", "properties": {"s": {"type": "keyword"}}}}
  documents: [{"k": "a", "b": true, "n": 1, "it": [{"s": "a"}]}, {"k": "a", "b": true, "n": 1, "it": [{"s": "a"}]}, {"k": "a", "b": true, "n": 1, "it": [{"s": "a"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}, {"k": "z", "b": false, "n": 2, "it": [{"s": "z"}]}]
  deleted: [2]
  asked:
    - body: {"size": 0, "query": {"ids": {"values": ["0", "1"]}}, "aggs": {"a": {"significant_terms": {"min_doc_count": 1, "field": "k"}}}}
      answers:
        - {"engines": "es7 os2", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 21, "buckets": [{"key": "a", "doc_count": 2, "score": 6.0, "bg_count": 3}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 9, "buckets": [{"key": "a", "doc_count": 2, "score": 3.5, "bg_count": 2}]}}}}
        - {"engines": "os3", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 21, "buckets": [{"key": "a", "doc_count": 2, "score": 9.5, "bg_count": 2}]}}}}
    - body: {"size": 0, "query": {"ids": {"values": ["0", "1"]}}, "aggs": {"a": {"significant_terms": {"min_doc_count": 1, "field": "b"}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 21, "buckets": [{"key": 1, "key_as_string": true, "doc_count": 2, "score": 6.0, "bg_count": 3}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 9, "buckets": [{"key": 1, "key_as_string": true, "doc_count": 2, "score": 3.5, "bg_count": 2}]}}}}
    - body: {"size": 0, "query": {"ids": {"values": ["0", "1"]}}, "aggs": {"a": {"significant_terms": {"min_doc_count": 1, "field": "n"}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 21, "buckets": [{"key": 1, "doc_count": 2, "score": 9.5, "bg_count": 2}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 9, "buckets": [{"key": 1, "doc_count": 2, "score": 3.5, "bg_count": 2}]}}}}
    - body: {"size": 0, "query": {"ids": {"values": ["0", "1"]}}, "aggs": {"a": {"significant_terms": {"min_doc_count": 1, "field": "absent"}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"buckets": []}}}}
    - body: {"size": 0, "query": {"ids": {"values": ["0", "1"]}}, "aggs": {"a": {"significant_terms": {"min_doc_count": 1, "field": "k", "background_filter": {"match_all": {}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 18, "buckets": [{"key": "a", "doc_count": 2, "score": 8.0, "bg_count": 2}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 9, "buckets": [{"key": "a", "doc_count": 2, "score": 3.5, "bg_count": 2}]}}}}

- about: tied top hits follow the heap that merges the shards
  shards: 5
  properties: {"n": {"type": "long"}}
  documents: [{"n": 0}, {"n": 1}, {"n": 2}, {"n": 0}, {"n": 1}, {"n": 2}, {"n": 0}, {"n": 1}, {"n": 2}, {"n": 0}, {"n": 1}, {"n": 2}, {"n": 0}, {"n": 1}, {"n": 2}, {"n": 0}, {"n": 1}, {"n": 2}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"histogram": {"field": "n", "interval": 1}, "aggs": {"t": {"top_hits": {"size": 1, "_source": false}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"buckets": [{"key": 0.0, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "3", "_score": 1.0}]}}}, {"key": 1.0, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "1", "_score": 1.0}]}}}, {"key": 2.0, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "8", "_score": 1.0}]}}}]}}}}
    - body: {"size": 0, "aggs": {"a": {"composite": {"sources": [{"x": {"terms": {"field": "n"}}}]}, "aggs": {"t": {"top_hits": {"size": 1, "_source": false}}}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"after_key": {"x": 2}, "buckets": [{"key": {"x": 0}, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "3", "_score": 1.0}]}}}, {"key": {"x": 1}, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "1", "_score": 1.0}]}}}, {"key": {"x": 2}, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "8", "_score": 1.0}]}}}]}}}}
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"after_key": {"x": 2}, "buckets": [{"key": {"x": 0}, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "3", "_score": 1.0}]}}}, {"key": {"x": 1}, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "1", "_score": 1.0}]}}}, {"key": {"x": 2}, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "5", "_score": 1.0}]}}}]}}}}

- about: a composite bucket that counts a document twice hands it down twice
  shards: 1
  properties: {"n": {"type": "long"}, "k": {"type": "keyword"}}
  documents: [{"n": [1, 2], "k": ["a", "b"]}, {"n": 3, "k": "a"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"composite": {"sources": [{"x": {"histogram": {"field": "n", "interval": 10}}}]}, "aggs": {"t": {"terms": {"field": "k"}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"after_key": {"x": 0.0}, "buckets": [{"key": {"x": 0.0}, "doc_count": 3, "t": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": "a", "doc_count": 3}, {"key": "b", "doc_count": 2}]}}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"after_key": {"x": 0.0}, "buckets": [{"key": {"x": 0.0}, "doc_count": 2, "t": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": "a", "doc_count": 2}, {"key": "b", "doc_count": 1}]}}]}}}}

- about: an empty order
  shards: 1
  properties: {"k": {"type": "keyword"}}
  documents: [{"k": "a"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "k", "order": {}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}

- about: ignored fields
  shards: 1
  properties: {"k": {"type": "keyword", "ignore_above": 2}, "n": {"type": "long", "ignore_malformed": true}}
  documents: [{"k": "abc", "n": "x"}]
  asked:
    - body: {"_source": false}
      answers:
        - {"engines": "es7 es8 es9", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "_ignored": ["k", "n"]}]}}}
        - {"engines": "os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "_ignored": ["n"]}]}}}
    - endpoint: "/_doc/0?_source=false"
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"_index": "found", "_id": "0", "_version": 1, "_seq_no": 0, "_primary_term": 1, "found": true}}

- about: a nested document carries the id of its root
  shards: 1
  properties: {"it": {"type": "nested", "properties": {"s": {"type": "keyword"}}}}
  documents: [{"it": {"s": "a"}}, {"it": {"s": "b"}}]
  asked:
    - body: {"_source": false, "query": {"nested": {"path": "it", "query": {"ids": {"values": ["1"]}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "1", "_score": 1.0}]}}}

- about: terms in the gap of a histogram list nothing
  shards: 1
  properties: {"n": {"type": "long"}, "k": {"type": "keyword"}}
  documents: [{"n": 0, "k": "a"}, {"n": 2, "k": "b"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"histogram": {"field": "n", "interval": 1}, "aggs": {"t": {"terms": {"field": "k", "min_doc_count": 0}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"buckets": [{"key": 0.0, "doc_count": 1, "t": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": "a", "doc_count": 1}, {"key": "b", "doc_count": 0}]}}, {"key": 1.0, "doc_count": 0, "t": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": []}}, {"key": 2.0, "doc_count": 1, "t": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": "b", "doc_count": 1}, {"key": "a", "doc_count": 0}]}}]}}}}

- about: scores of a boolean with several values
  shards: 1
  properties: {"b": {"type": "boolean"}}
  documents: [{"b": [true, true]}, {"b": [true, false]}, {"b": false}, {}]
  asked:
    - body: {"_source": false, "query": {"term": {"b": true}}}
      answers:
        - {"engines": "es7 es8 es9 os2", "body": {"hits": {"total": {"value": 2, "relation": "eq"}, "max_score": 0.52354836, "hits": [{"_index": "found", "_id": "0", "_score": 0.52354836}, {"_index": "found", "_id": "1", "_score": 0.52354836}]}}}
        - {"engines": "os3", "body": {"hits": {"total": {"value": 2, "relation": "eq"}, "max_score": 0.23797652, "hits": [{"_index": "found", "_id": "0", "_score": 0.23797652}, {"_index": "found", "_id": "1", "_score": 0.23797652}]}}}

- about: a date that cannot be read
  shards: 1
  properties: {"d": {"type": "date_nanos"}}
  documents: [{"d": "2024-01-01"}]
  asked:
    - body: {"query": {"range": {"d": {"lte": "2024-03-31T02"}}}}
      answers:
        - {"engines": "es7 es8 es9", "status": 400, "body": {"error": {"type": "parse_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"filter": {"range": {"d": {"lte": "2024-03-31T02"}}}}}}
      answers:
        - {"engines": "es7 es8 es9", "status": 400, "body": {"error": {"type": "parse_exception"}}}

- about: the names of refusals in aggregations
  shards: 1
  properties: {"k": {"type": "keyword"}, "t": {"type": "text"}}
  documents: [{"k": "a"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"significant_terms": {"field": "k", "sizez": 1}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "named_object_not_found_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"significant_text": {"fieldz": "t"}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "named_object_not_found_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"composite": {"sources": [{}]}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}

- about: tied hits follow the extremes of the shards, to the last digit
  shards: 3
  properties: {"n": {"type": "long"}}
  documents: [{"n": 9007199254740992}, {"n": 9007199254740992}, {"n": 9007199254740992}, {"n": 9007199254740993}, {"n": 9007199254740992}, {"n": 9007199254740992}]
  asked:
    - body: {"sort": [{"n": "desc"}], "_source": false, "size": 3}
      answers:
        - {"engines": "es7 es8 es9", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [9007199254740993]}, {"_index": "found", "_id": "5", "_score": null, "sort": [9007199254740992]}, {"_index": "found", "_id": "0", "_score": null, "sort": [9007199254740992]}]}}}
        - {"engines": "os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [9007199254740993]}, {"_index": "found", "_id": "0", "_score": null, "sort": [9007199254740992]}, {"_index": "found", "_id": "2", "_score": null, "sort": [9007199254740992]}]}}}

- about: fields lists the values within fewer arrays first
  shards: 1
  properties: {"o": {"properties": {"n": {"type": "long"}}}}
  documents: [{"o": [{"n": [1, 2]}, {"n": 3}]}]
  asked:
    - body: {"fields": ["o.n"], "_source": false}
      answers:
        - {"engines": "es7 os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "fields": {"o.n": [3, 1, 2]}}]}}}
        - {"engines": "es8 es9", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "fields": {"o.n": [1, 2, 3]}}]}}}

- about: the names of refusals in queries
  shards: 1
  properties: {"k": {"type": "keyword"}, "n": {"type": "long"}, "p": {"type": "geo_point"}, "r": {"type": "long_range"}}
  documents: [{"k": "a"}]
  asked:
    - body: {"query": {"bool": {"filter": [{}]}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "x_content_parse_exception"}}}
    - body: {"query": {"bool": {"must": {"geo_distance": {"distance": "far", "p": "1,1"}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "x_content_parse_exception"}}}
    - body: {"query": {"script": {}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"query": {"match": {}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"query": {"geo_distance": {"distance": "1km"}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"query": {"geo_distance": {"distance": "1km", "p": {"latz": 1}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"query": {"range": {"r": {"relation": "near"}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"query": {"multi_match": {"query": "a", "type": "any"}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parse_exception"}}}
    - body: {"query": {"term": {"k": {"value": "a", "boost": "big"}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "number_format_exception"}}}
    - body: {"version": "yes"}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"sort": [{"n": {"order": "up"}}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "x_content_parse_exception"}}}
    - body: {"sort": [{"n": "up"}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"search_after": [1], "sortz": ["n"]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"filter": {"range": {"n": {"gt": "x"}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "number_format_exception"}}}

- about: a shard_size below the size of significant terms
  shards: 1
  properties: {"k": {"type": "keyword"}}
  documents: [{"k": ["a"]}, {"k": ["a", "b"]}, {"k": ["a", "b", "c"]}, {"k": ["a"]}, {"k": ["a", "b"]}, {"k": ["a", "b", "c"]}, {"k": "z"}, {"k": "z"}, {"k": "z"}, {"k": "z"}, {"k": "z"}, {"k": "z"}]
  asked:
    - body: {"size": 0, "query": {"term": {"k": "b"}}, "aggs": {"a": {"significant_terms": {"field": "k", "shard_size": 1, "min_doc_count": 1}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count": 4, "bg_count": 12, "buckets": [{"key": "b", "doc_count": 4, "score": 2.0, "bg_count": 4}]}}}}
    - body: {"size": 0, "query": {"term": {"k": "b"}}, "aggs": {"a": {"significant_text": {"field": "k", "shard_size": 1, "min_doc_count": 1}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count": 4, "bg_count": 12, "buckets": [{"key": "b", "doc_count": 4, "score": 2.0, "bg_count": 4}]}}}}

- about: significant unsigned longs
  shards: 1
  properties: {"n": {"type": "unsigned_long"}}
  documents: [{"n": 1}, {"n": 2}]
  asked:
    - body: {"size": 0, "query": {"term": {"n": 1}}, "aggs": {"a": {"significant_terms": {"field": "n", "min_doc_count": 1}}}}
      answers:
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"doc_count": 1, "bg_count": 2, "buckets": [{"key": 1, "key_as_string": 1, "doc_count": 1, "score": 1.0, "bg_count": 1}]}}}}

- about: a composite after a number, on a field that is not mapped
  shards: 1
  properties: {"k": {"type": "keyword"}}
  documents: [{"k": "a"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"composite": {"sources": [{"x": {"terms": {"field": "absent"}}}], "after": {"x": 1}}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"buckets": []}}}}
        - {"engines": "os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}

- about: nested top hits have no sequence number
  shards: 1
  properties: {"it": {"type": "nested", "properties": {"s": {"type": "keyword"}}}}
  documents: [{"it": {"s": "a"}}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"nested": {"path": "it"}, "aggs": {"t": {"top_hits": {"seq_no_primary_term": true, "version": true}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count": 1, "t": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_nested": {"field": "it", "offset": 0}, "_version": 1, "_score": 1.0, "_source": {"s": "a"}}]}}}}}}

- about: address ranges in the gap of a histogram
  shards: 1
  properties: {"n": {"type": "long"}, "ip": {"type": "ip"}}
  documents: [{"n": 0, "ip": "1.1.1.1"}, {"n": 2}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"histogram": {"field": "n", "interval": 1}, "aggs": {"t": {"ip_range": {"field": "ip", "ranges": [{"to": "2.0.0.0"}]}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"buckets": [{"key": 0.0, "doc_count": 1, "t": {"buckets": [{"key": "*-2.0.0.0", "to": "2.0.0.0", "doc_count": 1}]}}, {"key": 1.0, "doc_count": 0, "t": {"buckets": []}}, {"key": 2.0, "doc_count": 1, "t": {"buckets": [{"key": "*-2.0.0.0", "to": "2.0.0.0", "doc_count": 0}]}}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"buckets": [{"key": 0.0, "doc_count": 1, "t": {"buckets": [{"key": "*-2.0.0.0", "to": "2.0.0.0", "doc_count": 1}]}}, {"key": 1.0, "doc_count": 0, "t": {"buckets": [{"key": "*-2.0.0.0", "to": "2.0.0.0", "doc_count": 0}]}}, {"key": 2.0, "doc_count": 1, "t": {"buckets": [{"key": "*-2.0.0.0", "to": "2.0.0.0", "doc_count": 0}]}}]}}}}

- about: the background of a shard without terms
  shards: 1
  properties: {"k": {"type": "keyword"}, "n": {"type": "long"}}
  documents: [{"n": 0}, {"n": 1}, {"n": 2}, {"n": 3}, {"n": 4}, {"n": 5}, {"n": 6}, {"n": 7}, {"n": 8}]
  deleted: [2]
  asked:
    - body: {"size": 0, "aggs": {"a": {"significant_terms": {"field": "k"}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"doc_count": 8, "bg_count": 10, "buckets": []}}}}
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"doc_count": 8, "bg_count": 8, "buckets": []}}}}
    - body: {"size": 0, "aggs": {"a": {"significant_terms": {"field": "k", "background_filter": {"term": {"n": 1}}}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"doc_count": 8, "bg_count": 1, "buckets": []}}}}
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"doc_count": 8, "bg_count": 8, "buckets": []}}}}

- about: tied top hits below terms
  shards: 5
  properties: {"k": {"type": "keyword"}, "n": {"type": "long"}}
  documents: [{"k": "a", "n": 0}, {"k": "b", "n": 1}, {"k": "c", "n": 2}, {"k": "a", "n": 0}, {"k": "b", "n": 1}, {"k": "c", "n": 2}, {"k": "a", "n": 0}, {"k": "b", "n": 1}, {"k": "c", "n": 2}, {"k": "a", "n": 0}, {"k": "b", "n": 1}, {"k": "c", "n": 2}, {"k": "a", "n": 0}, {"k": "b", "n": 1}, {"k": "c", "n": 2}, {"k": "a", "n": 0}, {"k": "b", "n": 1}, {"k": "c", "n": 2}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "k"}, "aggs": {"t": {"top_hits": {"size": 1, "_source": false}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": "a", "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "3", "_score": 1.0}]}}}, {"key": "b", "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "1", "_score": 1.0}]}}}, {"key": "c", "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "8", "_score": 1.0}]}}}]}}}}
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "n"}, "aggs": {"t": {"top_hits": {"size": 1, "_source": false}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": 0, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "3", "_score": 1.0}]}}}, {"key": 1, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "1", "_score": 1.0}]}}}, {"key": 2, "doc_count": 6, "t": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "8", "_score": 1.0}]}}}]}}}}

- about: unsigned longs have no extremes to break ties
  shards: 3
  properties: {"n": {"type": "unsigned_long"}}
  documents: [{"n": 1}, {"n": 1}, {"n": 1}, {"n": 2}, {"n": 1}, {"n": 1}]
  asked:
    - body: {"sort": [{"n": "desc"}], "_source": false, "size": 3}
      answers:
        - {"engines": "os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2]}, {"_index": "found", "_id": "5", "_score": null, "sort": [1]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1]}]}}}

- about: an unknown direction, and a misspelt parent
  shards: 1
  properties: {"k": {"type": "keyword"}}
  documents: [{"k": "a"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "k", "order": {"_key": "up"}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"nestedz": {"path": "it"}, "aggs": {"r": {"reverse_nested": {}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}

- about: the background in an index without nested fields
  shards: 1
  properties: {"k": {"type": "keyword"}}
  documents: [{"k": "a"}, {"k": "a"}, {"k": "a"}, {"k": "z"}, {"k": "z"}, {"k": "z"}, {"k": "z"}, {"k": "z"}, {"k": "z"}]
  deleted: [2]
  asked:
    - body: {"size": 0, "query": {"ids": {"values": ["0", "1"]}}, "aggs": {"a": {"significant_terms": {"min_doc_count": 1, "field": "k"}}}}
      answers:
        - {"engines": "es7 es8 es9 os2", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 10, "buckets": [{"key": "a", "doc_count": 2, "score": 2.3333333333333335, "bg_count": 3}]}}}}
        - {"engines": "os3", "body": {"aggregations": {"a": {"doc_count": 2, "bg_count": 10, "buckets": [{"key": "a", "doc_count": 2, "score": 4.0, "bg_count": 2}]}}}}

- about: a large whole number in missing
  shards: 1
  properties: {"n": {"type": "long"}}
  documents: [{}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "n", "missing": 9007199254740995}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": 9007199254740995, "doc_count": 1}]}}}}
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": 9007199254740996, "doc_count": 1}]}}}}

- about: half floats have no extremes to break ties
  shards: 3
  properties: {"n": {"type": "half_float"}}
  documents: [{"n": 1}, {"n": 1}, {"n": 1}, {"n": 2}, {"n": 1}, {"n": 1}]
  asked:
    - body: {"sort": [{"n": "desc"}], "_source": false, "size": 3}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2.0]}, {"_index": "found", "_id": "5", "_score": null, "sort": [1.0]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1.0]}]}}}

- about: buckets in the order of a metric that some lack
  shards: 1
  properties: {"k": {"type": "long"}, "n": {"type": "long"}}
  documents: [{"k": 0}, {"k": 1, "n": 1}, {"k": 2, "n": 2}, {"k": 3}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "k", "order": {"m": "desc"}}, "aggs": {"m": {"avg": {"field": "n"}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": 2, "doc_count": 1, "m": {"value": 2.0}}, {"key": 1, "doc_count": 1, "m": {"value": 1.0}}, {"key": 0, "doc_count": 1, "m": {"value": null}}, {"key": 3, "doc_count": 1, "m": {"value": null}}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": 0, "doc_count": 1, "m": {"value": null}}, {"key": 3, "doc_count": 1, "m": {"value": null}}, {"key": 2, "doc_count": 1, "m": {"value": 2.0}}, {"key": 1, "doc_count": 1, "m": {"value": 1.0}}]}}}}
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "k", "order": {"m": "asc"}}, "aggs": {"m": {"avg": {"field": "n"}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 0, "sum_other_doc_count": 0, "buckets": [{"key": 1, "doc_count": 1, "m": {"value": 1.0}}, {"key": 2, "doc_count": 1, "m": {"value": 2.0}}, {"key": 0, "doc_count": 1, "m": {"value": null}}, {"key": 3, "doc_count": 1, "m": {"value": null}}]}}}}
    - body: {"size": 0, "aggs": {"a": {"terms": {"field": "k", "size": 1, "shard_size": 1, "order": {"m": "desc"}}, "aggs": {"m": {"avg": {"field": "n"}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": -1, "sum_other_doc_count": 3, "buckets": [{"key": 2, "doc_count": 1, "m": {"value": 2.0}}]}}}}
    - body: {"size": 0, "aggs": {"a": {"histogram": {"field": "k", "interval": 1, "order": {"m": "desc"}}, "aggs": {"m": {"avg": {"field": "n"}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"buckets": [{"key": 2.0, "doc_count": 1, "m": {"value": 2.0}}, {"key": 1.0, "doc_count": 1, "m": {"value": 1.0}}, {"key": 0.0, "doc_count": 1, "m": {"value": null}}, {"key": 3.0, "doc_count": 1, "m": {"value": null}}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"buckets": [{"key": 0.0, "doc_count": 1, "m": {"value": null}}, {"key": 3.0, "doc_count": 1, "m": {"value": null}}, {"key": 2.0, "doc_count": 1, "m": {"value": 2.0}}, {"key": 1.0, "doc_count": 1, "m": {"value": 1.0}}]}}}}

- about: what top hits and inner hits show without a source
  shards: 1
  properties: {"k": {"type": "keyword"}, "it": {"type": "nested", "properties": {"s": {"type": "keyword"}}}}
  documents: [{"k": "a", "it": {"s": "x"}}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"nested": {"path": "it"}, "aggs": {"t": {"top_hits": {"_source": false}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"doc_count": 1, "t": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_nested": {"field": "it", "offset": 0}, "_score": 1.0}]}}}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count": 1, "t": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_nested": {"field": "it", "offset": 0}, "_score": 1.0}]}}}}}}
    - body: {"size": 0, "aggs": {"a": {"nested": {"path": "it"}, "aggs": {"r": {"reverse_nested": {}, "aggs": {"t": {"top_hits": {"_source": false}}}}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"doc_count": 1, "r": {"doc_count": 1, "t": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0}]}}}}}}}
    - body: {"size": 0, "fields": ["k"], "aggs": {"a": {"top_hits": {"_source": false}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "fields": {"k": ["a"]}}]}}}}}
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0}]}}}}}
    - body: {"size": 0, "fields": ["k", "it.s"], "aggs": {"a": {"nested": {"path": "it"}, "aggs": {"t": {"top_hits": {"_source": false}}}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"aggregations": {"a": {"doc_count": 1, "t": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_nested": {"field": "it", "offset": 0}, "_score": 1.0, "fields": {"it": [{"s": ["x"]}]}}]}}}}}}
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"doc_count": 1, "t": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_nested": {"field": "it", "offset": 0}, "_score": 1.0}]}}}}}}
    - body: {"_source": false, "query": {"nested": {"path": "it", "query": {"match_all": {}}, "inner_hits": {"from": 1}}}}
      answers:
        - {"engines": "es7 es8 os2", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "inner_hits": {"it": {"hits": {"total": {"value": 0, "relation": "eq"}, "max_score": 1.0, "hits": []}}}}]}}}
        - {"engines": "os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "inner_hits": {"it": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": []}}}}]}}}
    - body: {"_source": false, "query": {"nested": {"path": "it", "query": {"match_all": {}}, "inner_hits": {"from": 1, "size": 0}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "inner_hits": {"it": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": null, "hits": []}}}}]}}}
    - body: {"_source": false, "query": {"nested": {"path": "it", "query": {"match_all": {}}, "inner_hits": {"from": 1, "sort": ["it.s"]}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "inner_hits": {"it": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": null, "hits": []}}}}]}}}

- about: the bound of a tuple that several shards send
  shards: 3
  properties: {"a": {"type": "long"}, "b": {"type": "long"}}
  documents: [{"a": 0, "b": 0}, {"a": 1, "b": 0}, {"a": 2, "b": 1}, {"a": 3, "b": 0}, {"a": 0, "b": 0}, {"a": 1, "b": 1}, {"a": 2, "b": 0}, {"a": 3, "b": 0}, {"a": 0, "b": 1}, {"a": 1, "b": 0}, {"a": 2, "b": 0}, {"a": 3, "b": 1}, {"a": 0, "b": 0}, {"a": 1, "b": 0}, {"a": 2, "b": 1}, {"a": 3, "b": 0}, {"a": 0, "b": 0}, {"a": 1, "b": 1}, {"a": 2, "b": 0}, {"a": 3, "b": 0}, {"a": 0, "b": 1}, {"a": 1, "b": 0}, {"a": 2, "b": 0}, {"a": 3, "b": 1}, {"a": 0, "b": 0}, {"a": 1, "b": 0}, {"a": 2, "b": 1}, {"a": 3, "b": 0}, {"a": 0, "b": 0}, {"a": 1, "b": 1}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"multi_terms": {"terms": [{"field": "a"}, {"field": "b"}], "size": 3, "shard_size": 3, "show_term_doc_count_error": true}}}}
      answers:
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"doc_count_error_upper_bound": 5, "sum_other_doc_count": 18, "buckets": [{"key": [0, 0], "key_as_string": "0|0", "doc_count": 5, "doc_count_error_upper_bound": 4}, {"key": [1, 0], "key_as_string": "1|0", "doc_count": 4, "doc_count_error_upper_bound": 4}, {"key": [1, 1], "key_as_string": "1|1", "doc_count": 3, "doc_count_error_upper_bound": 3}]}}}}

- about: rare unsigned longs
  shards: 1
  properties: {"n": {"type": "unsigned_long"}}
  documents: [{"n": 1}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"rare_terms": {"field": "n"}}}}
      answers:
        - {"engines": "os2 os3", "body": {"aggregations": {"a": {"buckets": [{"key": 1, "key_as_string": "1", "doc_count": 1}]}}}}

- about: a bad date for a field without values
  shards: 1
  properties: {"t": {"type": "date"}, "n": {"type": "long"}}
  documents: [{"n": 1}]
  asked:
    - body: {"size": 0, "query": {"range": {"t": {"gte": "nonsense"}}}}
      answers:
        - {"engines": "es7 es8 es9", "body": {"hits": {"total": {"value": 0, "relation": "eq"}, "max_score": null, "hits": []}}}
        - {"engines": "os2 os3", "status": 400, "body": {"error": {"type": "parse_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"filter": {"range": {"t": {"gte": "nonsense"}}}}}}
      answers:
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"doc_count": 0}}}}
        - {"engines": "os2 os3", "status": 400, "body": {"error": {"type": "parse_exception"}}}

- about: the ends of a range of booleans
  shards: 1
  properties: {"b": {"type": "boolean"}}
  documents: [{"b": true}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"range": {"field": "b", "ranges": [{"from": 0, "to": 5}]}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"aggregations": {"a": {"buckets": [{"key": "false-true", "from": 0.0, "from_as_string": false, "to": 5.0, "to_as_string": true, "doc_count": 1}]}}}}

- about: rings and nested queries with a part missing
  shards: 1
  properties: {"g": {"type": "geo_point"}}
  documents: [{"g": "1,1"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"geo_distance": {"field": "g", "origin": {"lon": 1}, "ranges": [{"to": 1}]}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"geo_distance": {"field": "g", "origin": "1,1", "ranges": [{"toz": 1}]}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}
    - body: {"query": {"nested": {"path": "g"}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"query": {"nested": {"query": {"match_all": {}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"query": {"nested": {"pathz": "g", "query": {"match_all": {}}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}

- about: the order of unsigned doc values
  shards: 1
  properties: {"n": {"type": "unsigned_long"}}
  documents: [{"n": [1, 18446744073709551615, 7]}]
  asked:
    - body: {"_source": false, "docvalue_fields": ["n"]}
      answers:
        - {"engines": "os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": 1.0, "hits": [{"_index": "found", "_id": "0", "_score": 1.0, "fields": {"n": [18446744073709551615, 1, 7]}}]}}}

- about: sorts that compute their values have no extremes to break ties
  shards: 3
  properties: {"n": {"type": "long"}, "k": {"type": "keyword"}, "it": {"type": "nested", "properties": {"c": {"type": "long"}}}}
  documents: [{"n": 1, "k": "a", "it": {"c": 1}}, {"n": 1, "k": "a", "it": {"c": 1}}, {"n": 1, "k": "a", "it": {"c": 1}}, {"n": 2, "k": "b", "it": {"c": 2}}, {"n": 1, "k": "a", "it": {"c": 1}}, {"n": 1, "k": "a", "it": {"c": 1}}]
  asked:
    - body: {"_source": false, "size": 4, "sort": [{"n": {"order": "desc", "mode": "avg"}}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2]}, {"_index": "found", "_id": "5", "_score": null, "sort": [1]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1]}, {"_index": "found", "_id": "2", "_score": null, "sort": [1]}]}}}
    - body: {"_source": false, "size": 4, "sort": [{"n": {"order": "desc", "numeric_type": "double"}}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2.0]}, {"_index": "found", "_id": "5", "_score": null, "sort": [1.0]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1.0]}, {"_index": "found", "_id": "2", "_score": null, "sort": [1.0]}]}}}
    - body: {"_source": false, "size": 4, "sort": [{"n": {"order": "desc", "numeric_type": "long"}}]}
      answers:
        - {"engines": "es7 es8 es9", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2]}, {"_index": "found", "_id": "5", "_score": null, "sort": [1]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1]}, {"_index": "found", "_id": "2", "_score": null, "sort": [1]}]}}}
        - {"engines": "os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1]}, {"_index": "found", "_id": "2", "_score": null, "sort": [1]}, {"_index": "found", "_id": "4", "_score": null, "sort": [1]}]}}}
    - body: {"_source": false, "size": 4, "sort": [{"k": {"order": "desc", "missing": "a"}}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": ["b"]}, {"_index": "found", "_id": "5", "_score": null, "sort": ["a"]}, {"_index": "found", "_id": "0", "_score": null, "sort": ["a"]}, {"_index": "found", "_id": "2", "_score": null, "sort": ["a"]}]}}}
    - body: {"_source": false, "size": 4, "sort": [{"it.c": {"order": "desc", "nested": {"path": "it"}}}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 6, "relation": "eq"}, "max_score": null, "hits": [{"_index": "found", "_id": "3", "_score": null, "sort": [2]}, {"_index": "found", "_id": "5", "_score": null, "sort": [1]}, {"_index": "found", "_id": "0", "_score": null, "sort": [1]}, {"_index": "found", "_id": "2", "_score": null, "sort": [1]}]}}}

- about: nested documents of a document that a composite counts twice
  shards: 1
  properties: {"n": {"type": "long"}, "it": {"type": "nested"}}
  documents: [{"n": [1, 1], "it": [{}, {}]}, {"n": 1, "it": {}}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"composite": {"sources": [{"x": {"terms": {"field": "n"}}}]}, "aggs": {"b": {"nested": {"path": "it"}}}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"aggregations": {"a": {"after_key": {"x": 1}, "buckets": [{"key": {"x": 1}, "doc_count": 3, "b": {"doc_count": 5}}]}}}}
        - {"engines": "es8 es9", "body": {"aggregations": {"a": {"after_key": {"x": 1}, "buckets": [{"key": {"x": 1}, "doc_count": 2, "b": {"doc_count": 3}}]}}}}

- about: a range from a date to a number
  shards: 1
  properties: {"d": {"type": "date"}}
  documents: [{"d": "2024-06-01"}]
  asked:
    - body: {"size": 0, "query": {"range": {"d": {"gte": "2024-02-29", "lte": 1728331980184}}}}
      answers:
        - {"engines": "es7 os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": null, "hits": []}}}
        - {"engines": "es8 es9", "status": 400, "body": {"error": {"type": "parse_exception"}}}
    - body: {"size": 0, "query": {"range": {"d": {"gte": "now-90y", "lte": 1728331980184}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "body": {"hits": {"total": {"value": 1, "relation": "eq"}, "max_score": null, "hits": []}}}

- about: an origin that is no number
  shards: 1
  properties: {"g": {"type": "geo_point"}}
  documents: [{"g": "1,1"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"geo_distance": {"field": "g", "origin": {"lon": 1, "lat": "x"}, "ranges": [{"to": 1}]}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "parsing_exception"}}}

- about: negative top hits, and a misspelt distance sort
  shards: 1
  properties: {"g": {"type": "geo_point"}}
  documents: [{"g": "1,1"}]
  asked:
    - body: {"size": 0, "aggs": {"a": {"top_hits": {"size": -1}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"size": 0, "aggs": {"a": {"top_hits": {"from": -1}}}}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "illegal_argument_exception"}}}
    - body: {"sort": [{"_geo_distancez": {"g": "1,1"}}]}
      answers:
        - {"engines": "es7 es8 es9 os2 os3", "status": 400, "body": {"error": {"type": "x_content_parse_exception"}}}
