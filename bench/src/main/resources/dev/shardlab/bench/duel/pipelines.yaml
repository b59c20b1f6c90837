pipelines:
  - {h: <series>}
  - {h: <series>}
  - {h: {...: <many_buckets>, aggs: {...: <measures>, p: <bucket_pipeline>}}}
  - {h: {...: <many_buckets>, aggs: <measures>}, p: <sibling_pipeline>}
  - {t: {terms: <terms>, aggs: {h: <series>, p~: <sibling_pipeline>}}}

series:
  - {...: <gapless>, aggs: {...: <measures>, p: <series_pipeline>, q~: <second_pipeline>}}
gapless:
  - histogram: {field: <@number>, interval: <7|10|25>}
  - date_histogram: {field: <@months>, ...: <long_interval>, time_zone~~: <zone>}
  - date_histogram: {field: <@hours>, ...: <short_interval>, time_zone~~: <zone>}
many_buckets: [<gapless>, {terms: <terms>}, <ranges>]

measures: [{m: <single_metric>, s: {<stats|extended_stats>: {field: <@number>}}}]
measure: [m, m, m.value, _count, s.<avg|max|sum|count>]
gaps: [{gap_policy~: <skip|skip|insert_zeros|insert_zeros|keep_values>, format~~: <number_format>}]

series_pipeline:
  - derivative: {buckets_path: <measure>, ...: <gaps>, unit~~~: <1d|hour>}
  - cumulative_sum: {buckets_path: <measure>, format~~: <number_format>}
  - serial_diff: {buckets_path: <measure>, lag~: <1..3>, ...: <gaps>}
  - moving_fn: {buckets_path: <measure>, window: <1..5>, shift~: <-1..3>, script: <window_script>, ...: <gaps>}
  - <bucket_pipeline>
second_pipeline: [{<derivative|cumulative_sum|serial_diff>: {buckets_path: <p|m>}}]

bucket_pipeline:
  - bucket_script: {buckets_path: {x: <measure>, y: <measure>}, script: <bucket_script>, ...: <gaps>}
  - bucket_selector: {buckets_path: {x: <measure>, y: _count}, script: <selector_script>, gap_policy~: <skip|insert_zeros>}
  - bucket_sort: {sort: [{<measure>: {order: <asc|desc>}}], from~: <0..2>, size~: <1..4>, gap_policy~: <skip|insert_zeros>}
  - bucket_sort: {sort~: [{_key: desc}], from~: <0..3>, size: <1..4>}

sibling_pipeline:
  - <avg|sum|min|max|stats>_bucket: {buckets_path: "h><measure>", ...: <gaps>}
  - <avg|sum|min|max|stats>_bucket: {buckets_path: "h><measure>", ...: <gaps>}
  - extended_stats_bucket: {buckets_path: "h><measure>", sigma~: <1..3>, ...: <gaps>}
  - percentiles_bucket: {buckets_path: "h><measure>", percents~: [<0..49>, <50.0..100.0>], keyed~~: false, ...: <gaps>}
