# An engine compiles only 75 scripts of a kind in five minutes, so the texts are few and their parameters vary.
value_script:
  - _value <+|-|*> 2
  - _value / <2|2.0>
  - Math.<abs|floor|ceil|round>(_value)
  - {source: "_value > params.limit ? 1 : 0", params: {limit: <0..20>}}
  - {source: _value * params.factor, params: {factor: <0.5..2.0>}}

string_value_script:
  - _value.<toUpperCase|toLowerCase|trim>()
  - "'x-' + _value"
  - "_value.length() > 2 ? _value.substring(0, 2) : _value"

number_script:
  - {source: "doc[params.f].size()", params: {f: <@number>}}
  - {source: "doc[params.f].size() == 0 ? -1 : doc[params.f].value <%|/|*> params.n", params: {f: <@whole>, n: <2..5>}}
  - {source: "if (doc[params.f].empty) { return 0; } double x = doc[params.f].value; return Math.<sqrt|floor>(x);", params: {f: <@positive>}}
  - "doc['moment'].size() == 0 ? 0 : doc['moment'].value.<getHour()|dayOfMonth|monthValue|getYear()|toInstant().toEpochMilli()>"

string_script:
  - "doc['<@scripted_string>'].size() == 0 ? 'none' : doc['<@>'].value + '/' + doc['<@>'].size()"
  - doc['<@scripted_string>']
  - "doc['day'].empty ? 'never' : doc['day'].value.getDayOfWeekEnum().toString()"
  - {source: "def n = doc[params.f]; if (n.size() > 0 && n.value > 4) { return 'high'; } return 'low';", params: {f: <@whole>}}

test_script:
  - {source: "doc[params.f].size() > 0 && doc[params.f].value > params.limit", params: {f: <@positive>, limit: <0..30>}}
  - {source: "doc['<@scripted_string>'].contains(params.word)", params: {word: <word>}}

window_script:
  - MovingFunctions.<max|min|sum|unweightedAvg|linearWeightedAvg>(values)
  - MovingFunctions.stdDev(values, MovingFunctions.unweightedAvg(values))
  - MovingFunctions.ewma(values, <0.3|0.8>)
  - MovingFunctions.holt(values, <0.3|0.8>, <0.1|0.6>)

bucket_script:
  - params.x <+|-|*|/> params.y
  - "params.y == 0 ? 0 : Math.round(params.x / params.y * 100) / 100.0"
  - {source: "Math.max(params.x, params.floor)", params: {floor: <0..9>}}

selector_script: ["params.x > <0|5|30>", "params.y >= <1|3> && params.x != 0", "params.y % 2 == 0 || params.x > 20"]
