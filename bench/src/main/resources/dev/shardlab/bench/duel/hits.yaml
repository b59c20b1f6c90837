# Suggestions, rescoring, explanations, the highlighters' options and term vectors.
hits_request:
  - {endpoint: "/_search<||?typed_keys=true>", body: {_source: false, query~~: <query>, suggest: {a: <suggestion>, b~: <suggestion>}}}
  - {endpoint: "/_search<||?typed_keys=true>", body: {_source: false, suggest: {a: <suggestion>}}}
  - {endpoint: /_search, body: {query: <query>, _source: false, size~: <1..12>, rescore: {$times: 1..2, $of: <rescorer>}}}
  - {endpoint: "/_search?search_type=dfs_query_then_fetch", body: {query: <query>, _source: false, size~: <1..12>}}
  - {endpoint: /_search, body: {query: <query>, _source: false, indices_boost: [{"*": <0.5..3.0>}]}}
  - {endpoint: "/_search?filter_path=hits.hits._id,hits.hits._shard,hits.hits._explanation.value", body: {query: <highlighted_query>, explain: true, size: <1..4>}}
  - {endpoint: "/_termvectors/<0..30>?filter_path=-took", body: <term_vector_options>}
  - {endpoint: /_search, body: {query: <marked_query>, size: <1..6>, _source: false, highlight: <any_highlighter>}}
  - {endpoint: /_search, body: {query: <marked_query>, size: <1..6>, _source: false, highlight: <any_highlighter>}}
  - {endpoint: /_search, body: {query: <typed_query>, _source: false}}

misspelt: [gren, gred, rivr, foxs, bleu, runing, whte, quik, grey, river, dogs]
spelling:
  - suggest_mode~: <missing|popular|always>
    sort~~: frequency
    size~: <1..4>
    min_word_length~: <2..5>
    prefix_length~~: <0..2>
    max_edits~~: 1
    max_term_freq~: <0.5|20>
    min_doc_freq~~: <0.05|2>
    string_distance~~: <levenshtein|damerau_levenshtein|jaro_winkler|ngram>
suggestion:
  - {text: <misspelt> <misspelt>, term: {field: <title|story|tag>, ...: <spelling>, shard_size~~: <1..3>}}
  - text: <misspelt> <word> <misspelt>
    phrase:
      field: <title|story>
      size~: <1..4>
      gram_size~: <1..3>
      confidence~: <0|0.5|2>
      max_errors~: <1|2|0.9>
      direct_generator~: [{field: <title|story>, ...: <spelling>}]
      smoothing~: <smoothing>
      highlight~: {pre_tag: "[", post_tag: "]"}
  - {prefix: <r|gre|fo|d|riv|the>, completion: {field: <@completed>, size~: <1..8>, skip_duplicates~: true}}
  - {prefix: <misspelt>, completion: {field: <@completed>, size~: <1..8>, fuzzy: {fuzziness~: <0..2>, prefix_length~: <0..2>, transpositions~~: false}}}
smoothing: [{laplace: {alpha: <0.1..0.9>}}, {stupid_backoff: {discount: <0.1..0.9>}}, {linear: {unigram_lambda: 0.2, bigram_lambda: 0.3, trigram_lambda: 0.5}}]

rescorer:
  - window_size~: <1..15>
    query: {rescore_query: <leaf_query>, query_weight~: <0.5..2.0>, rescore_query_weight~: <0.5..2.0>, score_mode~: <total|multiply|avg|max|min>}

term_vector_options:
  - {fields~: [<title|story|team>, <@prose>], term_statistics~: true, positions~: false, offsets~: false, field_statistics~~: false}

marked_query: [<highlighted_query>, <highlighted_query>, <query>, {match: {<@vectored>: <sentence>}}, {match_phrase_prefix: {<@prose>: <word> <r|gr|fo>}}]
any_highlighter:
  - {type: plain, fields: {<title|story|tag>: {fragmenter~: <simple|span>}}, ...: <fragment_options>}
  - {type: fvh, fields: {<@vectored>: {boundary_scanner~: <chars|word|sentence>, boundary_max_scan~~: <1..9>, fragment_offset~~: <0..5>}}, ...: <fragment_options>}
  - {fields: {<@prose>: {boundary_scanner~: <word|sentence>}}, ...: <fragment_options>}
fragment_options:
  - number_of_fragments~: <0..3>
    fragment_size~: <18..40>
    no_match_size~: <3..25>
    order~~: score
    require_field_match~~: false
    ...~~: {pre_tags: ["["], post_tags: ["]"]}

typed_query:
  - multi_match: {query: <word> <word> <r|gr|fo|d>, type: bool_prefix, fields: [<@typed>, <@>._2gram, <@>._3gram]}
  - match_phrase: {<@typed>: <word> <word>}
  - prefix: {<@typed>: <r|gre|fo>}
