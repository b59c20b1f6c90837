query: [<leaf_query>, <leaf_query>, <leaf_query>, <compound_query>]

compound_query:
  - <special_query>
  - <special_query>
  - bool: {must~: <clauses>, filter~: <clauses>, should: <clauses>, must_not~: <clauses>, minimum_should_match~: <1|2|50%|-1>, boost~~: 2}
  - bool: {<must|filter|must_not>: <clauses>, must_not~: <query>}
  - bool: {<must|filter|should>: <clauses>}
  - constant_score: {filter: <query>, boost~: <0.5..3.0>}
  - dis_max: {queries: <clauses>, tie_breaker~: <0.1..0.9>}
  - nested: {path: items, $in: items, query: <leaf_query>, score_mode~: <avg|sum|min|max|none>, inner_hits~: <inner_hits>}
  - nested: {path: items.parts, $in: items.parts, query: <leaf_query>, score_mode~: <avg|sum|min|max|none>}
clauses: [{$times: 1..3, $of: <query>}]
inner_hits: [{name: hits<0..9999>, size~: <1..2>, from~~: 1, sort~: [{<@sortable>: <asc|desc>}], _source~: false}]

leaf_query: [<exact_query>, <exact_query>, <range_query>, <range_query>, <text_query>, <text_query>, <pattern_query>, <other_query>]

exact_query:
  - term: {<@term>: <@value>}
  - term: {<@any>: {value: <@value>, boost~: <0.5..3.0>}}
  - term: {<@keyword>: {value: <RED|black|A1|OSLO>, case_insensitive: true}}
  - terms: {<@any>: {$times: 0..4, $of: <@value>}, boost~~: 2}
  - match: {<@any>: <@value>}
  - exists: {field: <@any>}
  - exists: {field: <title|owner|place|span|items|o*>}

range_query:
  - range: {<@ranged>: {<gt|gte|lt|lte>: <@value>}}
  - range: {<@ranged>: {<gt|gte>: <@value>, <lt|lte>: <@value>, boost~~: 2}}
  - range: {<@number>: {<gt|gte>: <-5.0..20.0>, <lt|lte>: <10.0..70.0>}}
  - range: {<@keyword>: {<gt|gte>: <a|b|d>, lt~: <g|r|s>}}
  - range: {<@months>: {<gt|gte|lt|lte>: "<day>||<|+1M|-3d|+1w></d|/M|/w|/y>", time_zone~: <zone>}}
  - range: {<@hours>: {<gt|gte|lt|lte>: "2024-03-31<|T02|T01:30>", time_zone~: <zone>}}
  - range: {<@date>: {<gt|gte|lt|lte>: "<01..28>.<01..12>.2024", format: dd.MM.yyyy}}
  - range: {<@span>: {gte: <0..30>, lte~: <30..70>, relation~: <within|contains|intersects>}}
  - range: {<@period>: {gte: 2024-<01..05>-10, lt: 2024-<06..12>-10, relation~: <within|contains|intersects>}}

text_query:
  - match: {<@text>: <sentence>}
  - match: {<@text>: {query: <sentence>, operator~: and, minimum_should_match~~: <2|75%>, fuzziness~~: <1|AUTO>, zero_terms_query~~: all, boost~~: 2}}
  - match_phrase: {<@prose>: {query: <word> <word>, slop~: <1..3>}}
  - multi_match: {query: <sentence>, fields: [<@text>, <@string>^2], type~: <best_fields|most_fields|phrase|cross_fields>, tie_breaker~: 0.3, operator~~: and}
  - query_string: {query: <query_text>, default_field: <@prose>, default_operator~: AND}
  - simple_query_string: {query: <simple_text>, fields: [<@prose>], default_operator~: and}
query_text: [<word> <word>, <word> <AND|OR|NOT> <word>, "tag:<word> OR level:[<0..5> TO *]", '"<word> <word>" gre*', +<word> -<word>, (<word> OR <word>)^2 <word>, "_exists_:price"]
simple_text: [<word> <word>, <word> | <word> -<word>, '"<word> <word>" | riv*', <word> + (<word> | <word>)]

pattern_query:
  - prefix: {<@string>: <r|gre|fo|a|B>}
  - wildcard: {<@string>: {value: "<r*|*e?|?o*s|b*K>", case_insensitive~: true}}
  - regexp: {<@string>: "<r.+|gre[a-z]{1,2}|[ab][0-9]|.*s>"}
  - fuzzy: {<@string>: {value: <gren|rivr|foxs|bleu>, fuzziness~: <1|2>, prefix_length~~: 1, transpositions~~: false}}

other_query:
  - match_all: {boost~: 2}
  - match_none: {}
  - ids: {values: {$times: 1..5, $of: "<1..3><0..9>"}}
  - term: {<@ip>: <10.0.0.0/23|192.168.0.0/16|2001:db8::/32>}
  - term: {<@span>: <0..60>}
  - term: {<@network>: <ip>}
  - geo_distance: {distance: <100..3000><km|mi>, <@geo>: <point>}
  - geo_bounding_box: {<@geo>: {top_left: {lat: <50.0..70.0>, lon: <-20.0..170.0>}, bottom_right: {lat: <-30.0..49.0>, lon: <5.0..90.0>}}}
  - script: {script: <test_script>}
