metric:
  - <single_metric>
  - <single_metric>
  - <single_metric>
  - stats: <numbers>
  - extended_stats: {...: <numbers>, sigma~: <0.5..3.0>}
  - <quantiles>
  - <quantiles>
  - top_hits: <hit_options>
  - <other_metric>

single_metric:
  - <avg|sum|min|max>: <numbers>
  - <avg|sum|min|max>: <numbers>
  - <min|max|avg>: {field: <@date>, format~: <date_format>}
  - value_count: <anything>
  - cardinality: {...: <anything>, precision_threshold~: <0|1|5|20|100>}

quantiles:
  - percentiles: {...: <numbers>, percents~: {$times: 1..3, $of: <0.0..100.0>}, keyed~: false, tdigest~~: {compression: <100|200>}}
  - percentiles: {field: <@positive>, percents~: [0, <1..99>, 100], keyed~: false, hdr: {number_of_significant_value_digits: <1..3>}}
  - percentile_ranks: {...: <numbers>, values: {$times: 1..3, $of: <-5.0..70.0>}, keyed~: false}
  - percentile_ranks: {field: <@positive>, values: [<0..9>, <10.0..70.0>], hdr: {number_of_significant_value_digits: <1..3>}}
  - median_absolute_deviation: {...: <numbers>, compression~~: <200|500>}

other_metric:
  - weighted_avg: {value: {field: <@number>, missing~: <0..9>}, weight: {field: weight, missing~: <0..3>}, format~~: <number_format>}
  - geo_bounds: {field: <@geo>, wrap_longitude~: false}
  - geo_centroid: {field: <@geo>}
  - scripted_metric:
      init_script: state.seen = []
      map_script: state.seen.addAll(doc[params.f])
      combine_script: state.seen
      reduce_script: "def all = new TreeSet(); for (s in states) { if (s != null) { all.addAll(s) } } return <all.size()|all>"
      params: {f: <@scripted_string>}
  - <sum|stats|avg|max>: {field: <@flag>}
  - <sum|stats|min|max>: {field: <@ranged>}
  - <avg|max>: {field: <@date>, script: <value_script>}
  - <avg|sum>: {script: <number_script>, value_type: <long|double|date>}

numbers:
  - {field: <@number>, missing~: <0..20>, format~~: <number_format>, script~~~: <value_script>}
  - {field: <@number>}
  - {field: <@number>}
  - <rarely_scripted>
rarely_scripted: [{field: <@number>}, {field: <@number>, script: <value_script>}, {script: <number_script>}]

anything:
  - {field: <@term>, missing~: <@value>}
  - {field: <@term>}
  - {field: <@keyword>, script~~: <string_value_script>}
