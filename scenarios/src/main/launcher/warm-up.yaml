# The launcher runs this once after each build, and archives the classes that it loads.
title: Warm-up
steps:
  - load: {index: table, file: warm-up.csv}
  - load: {index: lines, file: warm-up.ndjson, mapping: warm-up.index.json, shards: 3}
  - load: {index: flights, generate: flights, documents: 500}
  - reindex: {from: flights, to: spread, shards: 5}
  - measure:
      index: spread
      search:
        query: {bool: {filter: [{range: {timestamp: {gte: 2020-01-01}}}, {term: {Cancelled: false}}]}}
        aggs:
          origins:
            terms: {field: Origin, size: 3, shard_size: 3}
            aggs: {price: {avg: {field: AvgTicketPrice}}, delay: {stats: {field: FlightDelayMin}}}
          flights: {cardinality: {field: FlightNum}}
          prices: {percentiles: {field: AvgTicketPrice}}
          weeks: {date_histogram: {field: timestamp, calendar_interval: week}}
  - measure:
      index: lines
      sweep: {size: [1]}
      search: {aggs: {cities: {terms: {field: city, size: $size}}}}
  - expect: {runs.0.shards: 3}
  - measure:
      index: lines
      search: {aggs: {cities: {terms: {field: city, include: [Oslo]}}}}
  # What test suites commonly send.
  - console: |
      PUT _index_template/notes
      {"index_patterns": ["notes"], "template": {"aliases": {"all": {}}}}
      PUT notes
      {
        "settings": {"analysis": {"analyzer": {"plain": {"tokenizer": "uax_url_email", "filter": ["lowercase", "asciifolding"]}}}},
        "mappings": {"properties": {
          "text": {"type": "text", "fields": {"plain": {"type": "text", "analyzer": "plain"}, "english": {"type": "text", "analyzer": "english"}}},
          "place": {"type": "geo_point"},
          "area": {"type": "geo_shape"},
          "hint": {"type": "completion"},
          "parts": {"type": "nested"}
        }}
      }
      PUT notes/_doc/1?refresh
      {"text": "warm words", "day": "2026-01-05", "size": 1, "place": [10, 60], "area": "POINT (10 60)", "hint": "warm", "parts": [{"name": "a"}]}
      POST notes/_update/1?refresh
      {"script": {"source": "ctx._source.size += params.step", "params": {"step": 1}}}
      POST notes/_update/2?refresh
      {"doc": {"text": "cold words", "size": 3}, "doc_as_upsert": true}
      GET notes/_doc/1
      GET notes/_mget
      {"ids": ["1"]}
      GET notes/_count
      GET notes/_mapping
      GET notes/_search?scroll=1m
      {
        "query": {"bool": {"should": [
          {"query_string": {"query": "warm AND (wor* OR \"warm words\" OR worm~1)", "fields": ["text"]}},
          {"multi_match": {"query": "warm words", "fields": ["text", "text.plain", "text.english"]}},
          {"more_like_this": {"like": "warm words", "fields": ["text"], "min_term_freq": 1, "min_doc_freq": 1}},
          {"nested": {"path": "parts", "query": {"terms": {"parts.name.keyword": ["a"]}}, "inner_hits": {}}},
          {"range": {"day": {"gte": "now-1d/d"}}},
          {"geo_distance": {"distance": "1km", "place": [10, 60]}},
          {"geo_shape": {"area": {"shape": "POLYGON ((9 59, 11 59, 11 61, 9 59))"}}},
          {"function_score": {"script_score": {"script": "doc['size'].value * 2"}}}
        ]}},
        "highlight": {"fields": {"text": {}}},
        "sort": ["_score", {"size": "desc"}],
        "_source": ["text"]
      }
      DELETE _search/scroll/_all
      GET notes/_search
      {"suggest": {"hints": {"prefix": "w", "completion": {"field": "hint"}}}}
      POST _reindex
      {"source": {"index": "notes"}, "dest": {"index": "copies"}}
      POST notes/_delete_by_query?refresh
      {"query": {"ids": {"values": ["2"]}}}
