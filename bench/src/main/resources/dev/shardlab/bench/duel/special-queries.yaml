# Joins, shapes, positions, features, vectors and stored queries. One that needs a module names its field, if only
# in `_name` or `meta`, and so is left out where the peer cannot map that.
special_query: [<join_query>, <shape_query>, <span_query>, <span_query>, <intervals_query>, <intervals_query>, <similar_query>, <feature_query>]

join_query:
  - has_child: {_name: <@join>, type: <answer|comment|vote>, query: <joined_query>, score_mode~: <min|max|sum|avg|none>, min_children~~: 2, max_children~~: <2..3>, inner_hits~: <inner_hits>}
  - has_parent: {_name: <@join>, parent_type: <question|answer>, query: <joined_query>, score~: true, inner_hits~: <inner_hits>}
  - parent_id: {_name: <@join>, type: <answer|comment|vote>, id: <0..9>}
joined_query: [{match_all: {}}, <exact_query>, <range_query>, <text_query>]
join_bucket:
  - {meta: {join: <@join>}, <children|parent>: {type: <answer|comment|vote>}, aggs~: {m: <single_metric>}}
  - {meta: {join: <@join>}, <children|parent>: {type: <answer|comment>}, aggs: {t: {terms: <terms>}}}
relation: [question, question, {name: <answer|answer|comment|vote>, parent: <0..9>}, {name: answer, parent: <0..9>}]

shape_query:
  - geo_shape: {<@shape>: {shape: <shape>, relation~: <intersects|within|contains|disjoint>}, boost~: 2}
  - geo_shape: {<@shape>: {shape: <area>, relation: <within|disjoint>}}
  - geo_shape: {<@geo>: {shape: <area>, relation~~: <within|disjoint>}}
  - geo_distance: {distance: <100..900>km, <@shape>: <point>}
area:
  - <stored_area>
  - {type: circle, coordinates: [<0.00..20.00>, <45.00..55.00>], radius: <50..900>km}
stored_area:
  - {type: envelope, coordinates: [[<-5.00..9.00>, <51.00..60.00>], [<10.00..25.00>, <40.00..50.00>]]}
  - POLYGON ((2.5 44.5, <12.00..25.00> <40.00..46.00>, <9.00..11.00> <48.00..50.00>, <1.00..8.00> <52.00..60.00>, 2.5 44.5))
  - POLYGON ((170.5 10.5, -<160.00..179.00> <0.00..9.00>, -<160.00..179.00> <20.00..70.00>, 170.5 10.5))
shape:
  - <stored_area>
  - POINT (<0.00..20.00> <45.00..55.00>)
  - LINESTRING (<0.00..20.00> <45.00..55.00>, <0.00..20.00> <45.00..55.00>, <0.00..20.00> <45.00..55.00>)
  - {type: MultiPoint, coordinates: [[<0.00..20.00>, <45.00..55.00>], [<0.00..20.00>, <45.00..55.00>]]}

# The first clause chooses the field, and the others keep to it.
span_query:
  - span_near: {clauses: [<first_span>, <span>], slop~: <0..4>, in_order~: false, boost~~: 2}
  - span_near: {clauses: [<first_span>, {span_gap: {<@>: <1..2>}}, <span>]}
  - span_or: {clauses: [<first_span>, <span>]}
  - span_not: {include: <first_span>, exclude: <span>, <pre|post|dist>: <0..3>}
  - span_first: {match: <first_span>, end: <1..4>}
  - <span_containing|span_within>: {little: <first_span>, big: {span_near: {clauses: [<span>, <span>], slop: 6, in_order: false}}}
first_span: [{span_term: {<@prose>: <word>}}, {span_multi: {match: {prefix: {<@prose>: <r|gre|fo|b>}}}}]
span:
  - span_term: {<@>: <word>}
  - span_or: {clauses: {$times: 2..4, $of: {span_term: {<@>: <word>}}}}
  - span_multi: {match: {wildcard: {<@>: "<r*|*e?|?o*>"}}}

intervals_query: [{intervals: {<@prose>: <interval>}}]
interval:
  - match: {query: <word>, filter~: <interval_filter>}
  - match: {query: <word> <word>, max_gaps~: <0..3>, ordered~: true, filter~~: <interval_filter>}
  - prefix: {prefix: <r|gre|Fo|b>}
  - wildcard: {pattern: "<r*|*e?|?o*>"}
  - fuzzy: {term: <gren|rivr|foxs|bleu>}
  - all_of: {intervals: [<interval>, <interval>], max_gaps~: <0..4>, ordered~: true}
  - any_of: {intervals: [<interval>, <interval>]}
interval_filter: [{<containing|contained_by|not_containing|not_contained_by|overlapping|not_overlapping|before|after>: <interval>}]

similar_query:
  - more_like_this: {fields: [<@prose>], like: <sentence> <sentence>, unlike~~: <word>, ...: <term_selection>}
  - more_like_this: {fields: [title, story], like: {_id: <0..7>}, include~: true, ...: <term_selection>}
  - combined_fields: {query: <sentence>, fields: [story, "copied<|^2>"], operator~: and, minimum_should_match~~: 2}
  - percolate: {field: <@percolator>, documents: {$times: 1..2, $of: {story: <sentence>, weight: <0..9>}}}
term_selection: [{min_term_freq: 1, min_doc_freq: <1..3>, max_query_terms~: <2..4>, boost_terms~~: 2, minimum_should_match~: <1|60%>}]
stored_query: [{match: {story: <sentence>}}, {range: {weight: {gte: <0..9>}}}, {match_phrase: {story: <word> <word>}}]

feature_query:
  - distance_feature: {field: <@lone_date>, origin: <day>, pivot: <1..90><d|h>, boost~: 2}
  - distance_feature: {field: <@geo>, origin: "<45.00..55.00>,<0.00..20.00>", pivot: <1..900>km}
  - rank_feature: {field: <@feature>, ...~: <feature_curve>, boost~: 2}
feature_curve: [{saturation: {pivot: <1..20>}}, {log: {scaling_factor: <1..4>}}, {sigmoid: {pivot: <1..20>, exponent: <0.3..2.0>}}, {linear: {}}]

# The peer searches a flat index exactly too. Under a filter, 9.2 also returns documents that have no vector.
knn_section: [{field: <@vector>, query_vector: <vector>, k: <1..8>, num_candidates: 50, filter~: [{exists: {field: embedding}}, <exact_query>], boost~~: 2}]
vector: [[<-9.001..9.001>, <0.501..9.001>]]
