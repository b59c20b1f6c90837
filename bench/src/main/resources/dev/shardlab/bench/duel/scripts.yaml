value_script:
  - _value <+|-|*> <1..3>
  - _value / <2|2.0>
  - Math.<abs|floor|ceil|round>(_value)
  - "_value > <0..20> ? 1 : 0"
  - {source: _value * params.factor, params: {factor: <0.5..2.0>}}

string_value_script:
  - _value.<toUpperCase|toLowerCase|trim>()
  - "'x-' + _value"
  - "_value.length() > 2 ? _value.substring(0, 2) : _value"

number_script:
  - doc['<@number>'].size()
  - "doc['<@whole>'].size() == 0 ? -1 : doc['<@>'].value <%|/|*> <2..5>"
  - "if (doc['<@positive>'].empty) { return 0; } double x = doc['<@>'].value; return Math.<sqrt|log1p|floor>(x);"
  - "doc['moment'].size() == 0 ? 0 : doc['moment'].value.<getHour()|dayOfMonth|monthValue|getYear()|toInstant().toEpochMilli()>"

string_script:
  - "doc['<@scripted_string>'].size() == 0 ? 'none' : doc['<@>'].value + '/' + doc['<@>'].size()"
  - doc['<@scripted_string>']
  - "doc['day'].empty ? 'never' : doc['day'].value.getDayOfWeekEnum().toString()"
  - "def n = doc['<@whole>']; if (n.size() > 0 && n.value > 4) { return 'high'; } return 'low';"

test_script:
  - "doc['<@number>'].size() > 0 && doc['<@>'].value > <0..30>"
  - {source: "doc['<@scripted_string>'].contains(params.word)", params: {word: <word>}}

window_script:
  - MovingFunctions.<max|min|sum|unweightedAvg|linearWeightedAvg>(values)
  - MovingFunctions.stdDev(values, MovingFunctions.unweightedAvg(values))
  - MovingFunctions.ewma(values, <0.1..0.9>)
  - MovingFunctions.holt(values, <0.1..0.9>, <0.1..0.9>)

bucket_script:
  - params.x <+|-|*|/> params.y
  - "params.y == 0 ? 0 : Math.round(params.x / params.y * 100) / 100.0"
  - {source: "Math.max(params.x, params.floor)", params: {floor: <0..9>}}

selector_script: ["params.x > <0..30>", "params.y >= <1..4> && params.x != 0", "params.y % 2 == 0 || params.x > 20"]
