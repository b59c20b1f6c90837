bucket:
  - <terms_bucket>
  - <terms_bucket>
  - <terms_bucket>
  - {...: <term_family>, ...~: <children>}
  - {...: <ranges>, ...children: <children>}
  - {...: <histogram>, ...children: <children>}
  - {...: <date_histogram>, ...children: <children>}
  - {...: <filters>, ...children: <children>}
  - {...: <other_bucket>, ...children: <children>}
  - <nested_bucket>
children: [{}, {aggs: <aggs>}, {aggs: <aggs>}]

terms_bucket:
  - {terms: {...: <terms>, order~: <plain_order>}, ...children: <children>}
  - {terms: {...: <terms>, order~: <plain_order>}, ...children: <children>}
  - {terms: {...: <terms>, order: {m: <asc|desc>}}, aggs: {m: <single_metric>}}
  - <ordered_by_path>
ordered_by_path:
  - {terms: {...: <terms>, order: [{s.<min|max|avg|sum|count>: <asc|desc>}, <plain_order>]}, aggs: {s: {stats: <numbers>}}}
  - {terms: {...: <terms>, order: {"f<|.doc_count>": <asc|desc>}}, aggs: {f: {filter: <leaf_query>}}}
  - {terms: {...: <terms>, order: {"f>m": <asc|desc>}}, aggs: {f: {filter: <leaf_query>, aggs: {m: <single_metric>}}}}
plain_order: [{<_count|_key>: <asc|desc>}]
terms:
  - ...: <terms_source>
    ...size: <cut>
    min_doc_count~~: <0|0|2|3>
    shard_min_doc_count~~~: <1..2>
    show_term_doc_count_error~: true
    collect_mode~~: <breadth_first|depth_first>
    execution_hint~~: <map|global_ordinals>
cut: [{}, {size: <1..6>}, {size: <1..4>, shard_size: <1..6>}]
terms_source:
  - {field: <@term>, missing~: <@value>}
  - {field: <@term>}
  - {field: <@keyword>, missing~~: N/A}
  - {field: <@keyword>, ...: <term_filter>}
  - <rare_terms_source>
rare_terms_source:
  - {field: <@whole>, <include|exclude>: {$times: 1..4, $of: <0..9>}}
  - {field: <@number>, include: {partition: <0..1>, num_partitions: <2..3>}}
  - {field: <@date>, format: <date_format>}
  - {field: <@number>, format: <number_format>}
  - {field: <@number>, script: <value_script>}
  - {field: <@date>, script: <value_script>}
  - {field: <@keyword>, script: <string_value_script>}
  - {script: <string_script>}
  - {script: <number_script>, value_type~: double}
term_filter:
  - {<include|exclude>: "<r.*|.*e.*|[a-c].*>", exclude~~: ".*s"}
  - {<include|exclude>: {$times: 1..4, $of: <@value>}}
  - {include: {partition: <0..1>, num_partitions: <2..4>}}

term_family:
  - multi_terms: {terms: {$times: 2..3, $of: {field: <@any>, missing~~: <@value>}}, ...: <cut>, order~: <plain_order>, min_doc_count~~: 2, show_term_doc_count_error~: true}
  - rare_terms: {field: <@term>, missing~~: <@value>, max_doc_count~: <1..5>}
  - rare_terms: {field: <@keyword>, max_doc_count: <1..9>, ...~: <term_filter>}
  - significant_terms: {field: <@notable>, ...: <significance>}
  - significant_terms: {field: <@keyword>, ...~: <term_filter>, ...: <significance>}
significance:
  - {...: <cut>, min_doc_count: <1..3>, background_filter~~: <range_query>, ...~: <heuristic>}
heuristic:
  - {<jlh|percentage|gnd>: {}}
  - {<chi_square|mutual_information>: {include_negatives~: true, background_is_superset~: false}}

ranges:
  - range: {field: <@number>, ranges: {$times: 1..4, $of: <number_range>}, keyed~: true, missing~~: <0..20>, format~~: <number_format>, script~~~: <value_script>}
  - range: {field: <@number>, ranges: [{to: <0..10>}, {from: <0..10>, to: <11..40>}, {from: <11..40>}]}
  - date_range: {field: <@date>, ranges: {$times: 1..3, $of: <date_range>}, keyed~: true, time_zone~: <zone>, missing~~: <day>}
  - date_range: {field: <@date>, format: MM-yyyy, ranges: [{to: <01..12>-2024}, {from: <01..12>-2024}], time_zone~: <zone>}
  - ip_range: {field: <@ip>, ranges: {$times: 1..3, $of: <ip_range>}, keyed~: true}
  - geo_distance: {field: <@geo>, origin: <point>, unit: <km|mi>, distance_type~~: plane, keyed~: true, ranges: [{to: <100..900>}, {from: <100..900>, to: 4000, key~: far}, {from: 4000}]}
number_range: [{from: <-10..30>, to: <20.0..70.0>, key~~: k<0..999>}, {<from|to>: <0.0..50.0>, key~~: k<0..999>}]
date_range: [{from: 2024-<01..03>-15, to: <day>, key~~: k<0..999>}, {<from|to>: "<day>||<+1d|-1M/M|/w>"}, {<from|to>: <1704067200000..1735689600000>}]
ip_range: [{<from|to>: <ip>, key~~: k<0..999>}, {from: 10.0.0.<0..255>, to: 10.0.<1..3>.9}, {mask: <10.0.0.0/23|10.0.2.128/25|2001:db8::/64>}]

histogram:
  - histogram:
      field: <@number>
      interval: <7|10|12.5|25|50>
      offset~: <-3.0..9.0>
      missing~~: <0..20>
      format~~: <number_format>
      ...~: <number_bounds>
      ...options: <histogram_options>
number_bounds: [{<extended_bounds|hard_bounds>: {min: <-40..10>, max: <20..120>}}]
histogram_options: [{min_doc_count~: <0..3>, keyed~~: true, order~~: <plain_order>}]

date_histogram:
  - date_histogram: {...: <date_interval>, time_zone~: <zone>, offset~~: <+6h|-90m|+1d>, ...options: <histogram_options>}
date_interval:
  - {field: <@months>, ...: <long_interval>, format~: <date_format>}
  - {field: <@hours>, ...: <short_interval>, format~: <date_format>}
  - {field: day, ...: <long_interval>, missing~: <day>, <extended_bounds|hard_bounds>: {min: 2024-<01..04>-10, max: <2024-09-30|2025-03-01>}}
  - {field: <@hours>, ...: <short_interval>, missing~: <moment>, <extended_bounds|hard_bounds>: {min: "2024-03-30T<00..12>:00:00Z", max: "2024-03-31||+<1..30>h"}}
  - {field: <@number>, script: _value * 86400000, ...: <long_interval>}
long_interval: [{calendar_interval: <month|1M|quarter|year>}, {calendar_interval: <week|month|1q>}, {fixed_interval: <30d|45d|1000h>}]
short_interval: [{calendar_interval: <hour|day|1d|1w>}, {fixed_interval: <90m|3h|12h|1d>}]

filters:
  - filter: <query>
  - filters: {filters: {x: <query>, y: <leaf_query>}, other_bucket~: true, other_bucket_key~~: rest}
  - filters: {filters: {$times: 1..3, $of: <leaf_query>}, other_bucket~: true}
  - adjacency_matrix: {filters: {x: <leaf_query>, y: <leaf_query>, b~: <leaf_query>}, separator~~: +}
  - missing: {field: <@any>}

other_bucket:
  # With several dates, the engines count a document again for each that was apart at a finer interval.
  - auto_date_histogram: {field: <@lone_date>, buckets~: <1..20>, time_zone~: <zone>, format~: <date_format>, minimum_interval~~: <hour|day|month>}
  - geohash_grid: {field: <@geo>, precision: <1..4>, ...: <grid_options>}
  - geotile_grid: {field: <@geo>, precision: <0..8>, ...: <grid_options>}
  - histogram: {field: <@span>, interval: <10|25>, min_doc_count~: 1}
  - date_histogram: {field: <@period>, calendar_interval: <month|quarter>}
grid_options: [{...: <cut>, bounds~~: {top_left: "<52..60>,<-5..8>", bottom_right: "<40..50>,<10..30>"}}]

nested_bucket:
  - <join_bucket>
  - {nested: {path: items}, $in: items, aggs: <aggs>}
  - {nested: {path: items.parts}, $in: items.parts, aggs: <aggs>}
  - {nested: {path: items}, $in: items, aggs: {t: {terms: <terms>, aggs: {r: {reverse_nested: {}, $in: "", ...children: <children>}}}}}
  - {nested: {path: items.parts}, aggs: {r: {reverse_nested: {path: items}, $in: items, ...children: <children>}}}

top_only:
  - {a: {global: {}, aggs: <aggs>}}
  - {a: {composite: <composite>, ...children: <children>}}
  - {a: {composite: <composite>, ...children: <children>}}
  - {a: {variable_width_histogram: {field: <@number>, buckets: <2..6>, shard_size~: <20..40>}, aggs~: {m: <single_metric>}}}
  - {a: {filter: <leaf_query>, aggs: {s: {significant_terms: {field: <@notable>, ...: <significance>}}}}}
  # No shard cuts the words, since which of two tied words it drops depends on their places in the text.
  - {a: {filter: <leaf_query>, aggs: {s: {significant_text: {field: <@prose>, filter_duplicate_text~~: true, ...: <significance>, shard_size: 100}}}}}
composite:
  - {sources: [{x: <composite_source>}], size~: <1..20>}
  - {sources: [{x: <composite_source>}, {y: <composite_source>}], size~: <1..20>}
  - {sources: [{x: {terms: {field: <@any>, ...: <source_options>}}}], after: {x: <@value>}, size~: <1..5>}
  - {sources: [{x: {terms: {field: <@keyword>}}}, {y: {histogram: {field: <@number>, interval: 10}}}], after: {x: <word>, y: <0|10|20>}}
composite_source:
  - terms: {field: <@term>, ...: <source_options>}
  - terms: {field: <@keyword>, ...: <source_options>}
  - histogram: {field: <@number>, interval: <5|12.5>, ...: <source_options>}
  - date_histogram: {field: <@date>, calendar_interval: <day|week|month>, time_zone~: <zone>, format~: <yyyy-MM-dd|strict_date_time>, offset~~: +6h, ...: <source_options>}
  - geotile_grid: {field: <@geo>, precision: <1..6>, order~: desc}
source_options: [{order~: <asc|desc>, missing_bucket~: true}, {order~: desc}, {missing_bucket: true, missing_order~: <first|last>}]
