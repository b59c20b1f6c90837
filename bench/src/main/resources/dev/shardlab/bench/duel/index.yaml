# Indices. Grammar.java explains the notation.
index:
  - settings:
      number_of_shards: <1|1|2|3|4|5|6|7>
      number_of_replicas: 0
      refresh_interval: -1
      analysis:
        analyzer: {brief: {tokenizer: standard, filter: [lowercase, stop]}}
        normalizer: {lower: {filter: [lowercase]}}
    mappings:
      dynamic_templates~: [{words: {match: guessed_w*, mapping: {type: text, fielddata: true, fields: {keyword: {type: keyword}}}}}]

# tags:   how templates ask for a field. Only `number`, `months` and `hours` go into histograms, and their values
#         lie close together, so that no request asks the peer for many buckets. `strict` refuses a malformed value,
#         and `single` never has several.
#         `notable` goes into significant_terms, whose background the engines lose for dates that print inexactly.
#         `pageable` goes into search_after, which OpenSearch 3 can leave unanswered on a date_nanos.
# like:   the field is not written; it takes its values from that one.
# twin:   how a second index may map it. An object that is not enabled leaves it unmapped.
# module: a bare build of an engine cannot map it.
fields:
  tag:
    tags: any term notable keyword string sortable pageable scripted_string
    mapping: {type: keyword, ignore_above~~: 5, null_value~~: none, eager_global_ordinals~~: true}
    value: <word>
  code: {tags: any term notable keyword string sortable pageable scripted_string, mapping: {type: keyword}, twin: <unmapped_or_text>, value: <a|b|c|A|é|日><0..25>}
  city: {tags: any term notable keyword string sortable pageable, mapping: {type: keyword, normalizer: lower}, value: <Oslo|oslo|OSLO|Rome|Riga|Bern|Zürich>}
  team: {tags: any term notable keyword string sortable pageable single, mapping: {type: keyword}, value: <word>}
  label: {tags: any term notable keyword string sortable pageable, mapping: {type: alias, path: tag}, like: tag}
  title:
    tags: text string prose
    mapping: {type: text, analyzer~: <standard|simple|whitespace|stop|brief>, fields: {raw: {type: keyword, ignore_above~: 20}}}
    value: <sentence>
  title.raw: {tags: any term notable keyword, like: title}
  story: {tags: text string prose fielddata term notable, mapping: {type: text, fielddata: true}, value: <sentence> <sentence>}
  summary: {tags: prose vectored, mapping: {type: text, term_vector: with_positions_offsets}, value: "<sentence>. <sentence>"}
  hint: {tags: completed single, mapping: {type: completion}, value: {input: <sentence>, weight: <1..999999>}}
  typed: {tags: typed, module: true, mapping: {type: search_as_you_type}, value: <sentence>}
  remark: {tags: string, mapping: {type: keyword, copy_to: copied}, value: <word>}
  copied: {tags: text, mapping: {type: text}, like: remark}
  stemmed: {tags: text, module: true, mapping: {type: text, analyzer: english}, value: <sentence>}
  unscored: {tags: text, module: true, mapping: {type: match_only_text}, value: <sentence>}
  level: {tags: any term notable number whole sortable pageable ranged strict, mapping: {type: <byte|short|integer>, null_value~~: 7}, twin: {type: <long|double|float|keyword>}, value: <-5..12>}
  amount: {tags: any term notable number whole sortable pageable ranged strict, mapping: {type: long, ignore_malformed~~: true}, value: <coerced>}
  huge: {tags: any term notable sortable pageable ranged, mapping: {type: long}, value: <huge>}
  unsigned: {tags: any term notable sortable pageable ranged, module: true, mapping: {type: unsigned_long}, value: <0|1|7|42|9223372036854775807|9223372036854775808|18446744073709551615>}
  price: {tags: any term notable number sortable pageable ranged strict, mapping: {type: double}, twin: {type: <float|long>}, value: <-20.00..100.00>}
  ratio: {tags: any term notable number sortable pageable ranged positive strict, mapping: {type: <float|half_float>}, twin: {type: double}, value: <0.0..60.0>}
  scaled: {tags: any term notable number sortable pageable ranged positive, module: true, mapping: {type: scaled_float, scaling_factor: <1|10|100>}, value: <0.000..90.000>}
  weight: {tags: any term notable number whole sortable pageable ranged positive single, mapping: {type: integer}, twin: <unmapped>, value: <0..9>}
  active: {tags: any term notable flag sortable pageable strict, mapping: {type: boolean}, twin: <unmapped>, value: <flag>}
  day: {tags: any term notable date months sortable pageable ranged strict, mapping: {type: date}, twin: <unmapped>, value: <stored_day>}
  moment: {tags: any term notable date hours sortable pageable ranged, mapping: {type: date}, value: <moment>}
  "@timestamp": {tags: any date lone_date hours sortable pageable ranged single, mapping: {type: date}, value: <moment>}
  instant: {tags: any term date hours sortable ranged, mapping: {type: date_nanos}, twin: {type: date}, value: "2024-03-<30|31>T<00..23>:<00..59>:00.<000000000..999999999>Z"}
  born: {tags: any date lone_date months sortable pageable single, mapping: {type: date}, value: <day>}
  stamp: {tags: any date lone_date hours sortable pageable single, mapping: {type: date}, value: <moment>}
  spelled: {tags: any term sortable pageable ranged, mapping: {type: date, format: "dd/MM/yyyy HH:mm||epoch_second"}, value: <spelled>}
  address: {tags: any term notable ip sortable pageable ranged strict, mapping: {type: ip}, value: <ip>}
  place: {tags: geo strict, mapping: {type: geo_point}, value: <stored_point>}
  span: {tags: span, mapping: {type: <integer_range|long_range|float_range|double_range>}, value: {<gte|gt>: <0..20>, <lte|lt>: <23..60>}}
  period: {tags: period, mapping: {type: date_range}, value: {gte: 2024-<01..04>-<01..28>, <lte|lt>: 2024-<05..09>-<01..28>}}
  network: {tags: network, mapping: {type: ip_range}, value: 10.0.<0..3>.0/<24|25|26>}
  kin: {tags: join single, module: true, mapping: {type: join, relations: {question: [answer, comment], answer: vote}}, value: <relation>}
  region: {tags: shape single, module: true, mapping: {type: geo_shape}, value: <shape>}
  fame: {tags: feature single, module: true, mapping: {type: rank_feature}, value: <0.1..90.0>}
  embedding: {tags: vector single, module: true, mapping: {type: dense_vector, dims: 2, similarity: <cosine|l2_norm|max_inner_product>, index_options: {type: flat}}, value: <vector>}
  alert: {tags: percolator single, module: true, mapping: {type: percolator}, value: <stored_query>}
  guessed_word: {tags: text, value: <word>}
  guessed_word.keyword: {tags: any term notable keyword, like: guessed_word}
  guessed_number: {tags: any term notable number sortable pageable ranged, value: <0.0..50.0>}
  absent: {tags: any term notable number ranged months, like: level}
  owner: {tags: object}
  owner.name: {tags: any term notable keyword string sortable pageable, mapping: {type: keyword}, value: <word>}
  owner.age: {tags: any term notable number whole sortable pageable ranged positive, mapping: {type: integer}, value: <18..70>}
  items: {tags: nested, mapping: {type: nested}}
  items.sku: {tags: any term notable keyword string sortable pageable scripted_string, mapping: {type: keyword}, value: <word>}
  items.note: {tags: text string, mapping: {type: text}, value: <sentence>}
  items.cost: {tags: any term notable number sortable pageable ranged positive, mapping: {type: double}, value: <0.0..80.0>}
  items.sold: {tags: any term notable date months sortable pageable ranged, mapping: {type: date}, value: <day>}
  items.parts: {tags: nested, mapping: {type: nested}}
  items.parts.kind: {tags: any term notable keyword string sortable pageable, mapping: {type: keyword}, value: <word>}
  items.parts.mass: {tags: any term notable number whole sortable pageable ranged positive, mapping: {type: long}, value: <0..40>}

unmapped: [{type: object, enabled: false}]
unmapped_or_text: [<unmapped>, {type: text}]
word: [red, green, blue, amber, Black, white, grey, greed, fox, foxes, dog, dogs, quick, running, runs, the, and, river, rivet, café]
sentence: [<word>, <word> <word>, <word> <word> <word>, "<word>, <word>-<word> <word> <word> <0..9>"]
flag: [true, false, "true", "false"]
coerced: [<-30..90>, <-30..90>, <0..9>, "<1..8><0..9>", <0.0..9.9>]
huge: [<-3..3>, <9007199254740990..9007199254740999>, <-4000000000000..4000000000000>]
day: [2024-<01..12>-<01..28>, "2024-<01..12>-<01..28>T<00..23>:<00..59>:<00..59>Z", 2024-02-29, 2023-12-31, 2025-01-01]
stored_day: [<day>, <day>, <1704067200000..1735689600000>, "2024-<01..12>-01T00:30:00+02:00"]
# Europe's clocks go forward in this night.
moment: ["2024-03-<30|31>T<00..23>:<00..59>:<00..59>.<000..999>Z", "2024-03-31T<00..03>:<00|30>:00Z"]
spelled: ["<01..28>/<01..12>/2024 <00..23>:<00..59>", "17<05000000..35000000>"]
ip: [10.0.<0..3>.<0..255>, 192.168.1.<1..9>, "2001:db8::<1..99>"]
point: [{lat: <-60.000..70.000>, lon: <-179.000..179.000>}, {lat: <45.000..55.000>, lon: <0.000..20.000>}, "<45.00..55.00>,<0.00..20.00>"]
stored_point: [<point>, <point>, <point>, POINT (<0.0..20.0> <45.0..55.0>)]
zone: [UTC, "+01:00", "-08:00", "+05:45", Europe/Berlin, Europe/London, America/New_York, Asia/Kolkata, Australia/Lord_Howe]
date_format: [yyyy-MM-dd, "yyyy-MM-dd HH:mm", epoch_millis, epoch_second, strict_date_time, "EEE, d MMM yy", date_hour_minute]
number_format: ["0.0", "000", "#,##0.00", "0.0%"]
