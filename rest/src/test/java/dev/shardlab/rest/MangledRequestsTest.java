package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.shardlab.engine.Engine;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Good requests with values swapped for something odd, or mistyped, never meet a defect. */
class MangledRequestsTest extends RestFixture {
  private static final int ROUNDS = Integer.getInteger("mangled.rounds", 25);
  private static final int LONGEST_MANGLED_AGAIN = 1000;
  private static final Duration HANG = Duration.ofMinutes(1);
  private static final Pattern REPLACEABLE =
      Pattern.compile("(?<=[/=,])[\\w*.-]+|'[^']*'|\\b\\d+\\b|true|\\{[^{}]*}|\\[[^\\[\\]]*]");

  private static final Pattern STRING = Pattern.compile("'[^']*'(:)?");
  private static final List<String> ODDITIES =
      List.of(
          "",
          "''",
          "null",
          "-1",
          "0",
          "1e99",
          "99999999999999999999",
          "2147483647",
          "999999d",
          "*",
          "'*'",
          ",",
          "','",
          "-",
          "_all",
          "'_all'",
          "{}",
          "[]",
          "[null]",
          "[[]]",
          "{'a':null}",
          "true",
          "'a.'",
          "%00",
          "-2147483648",
          "9223372036854775807",
          "-9223372036854775808",
          "1e-320",
          "0.5",
          "'NaN'",
          "'Infinity'",
          "'n'",
          "'kind'",
          "'at'",
          "'text'",
          "'place'",
          "'span'",
          "'parts'",
          "'_id'");
  private static final String MARKS = "()[]{}<>|&+-*/\\^~:;,.?!=%#@_ 09eyMdwTZ\u00e9\ud83d";
  private static final String SETUP =
      """
      PUT /books/_mapping {'properties': {'place': {'type': 'geo_point'}, 'span': {'type': 'long_range'}, 'ip': {'type': 'ip'}, 'parts': {'type': 'nested'}}}
      PUT /books/_mapping {'properties': {'vectored': {'type': 'text', 'term_vector': 'with_positions_offsets'}, 'hint': {'type': 'completion', 'contexts': [{'name': 'c', 'type': 'category', 'path': 'kind'}, {'name': 'g', 'type': 'geo'}]}}}
      PUT /books/_doc/rich?refresh=true {'n': [3, 9], 'kind': 'k1', 'at': '2024-03-31', 'text': 'The quick fox', 'vectored': ['A quick fox. It ran', 'fox'], 'place': [2, 48], 'span': {'gte': 1, 'lte': 4}, 'ip': '10.0.0.1', 'parts': [{'size': 2.5}]}
      """;
  private static final String REQUESTS =
      """
      PUT /other {'settings': {'number_of_shards': 2, 'refresh_interval': '1s'}, 'mappings': {'properties': {'a': {'type': 'long'}}}, 'aliases': {'o': {'routing': '1', 'filter': {'match_all': {}}}}}
      PUT /books/_doc/1?version=3&version_type=external&routing=r&wait_for_active_shards=1 {'n': 1, 'fresh': {'x': [1]}}
      POST /books/_update/2?retry_on_conflict=1&_source=n {'doc': {'n': 1}, 'upsert': {'n': 2}, 'detect_noop': true, '_source': ['n']}
      POST /books/_update/2 {'script': {'source': 'ctx._source = params.to', 'params': {'to': {'n': 1}}}, 'scripted_upsert': true, 'upsert': {}}
      POST /books/_bulk?refresh=true {'index': {'_id': '1', 'if_seq_no': 1, 'if_primary_term': 1}}~{'n': 1}~{'update': {'_id': '2', '_source': ['n']}}~{'doc': {'n': 1}}~
      GET /books/_doc/2?stored_fields=kind&_source_includes=n&version=1&filter_path=**.n,-found
      POST /_mget {'docs': [{'_index': 'books', '_id': '1', '_source': ['n'], 'stored_fields': ['kind']}]}
      GET /books,other*/_search?scroll=1m&routing=a,b&preference=_shards:0&batched_reduce_size=2&pre_filter_shard_size=1 {'size': 1}
      POST /_search/scroll {'scroll_id': 'AAAAAAAAAAA', 'scroll': '1m'}
      GET /books/_count {'query': {'terms': {'n': {'index': 'books', 'id': '1', 'path': 'n'}}}}
      POST /_msearch?max_concurrent_searches=1 {'index': ['books'], 'routing': 'a', 'expand_wildcards': 'open'}~{'size': 1}~
      POST /_reindex?max_docs=5 {'source': {'index': ['books'], 'size': 2, '_source': ['n']}, 'dest': {'index': 'other', 'routing': '=a', 'op_type': 'create'}, 'conflicts': 'proceed'}
      POST /books/_update_by_query?scroll_size=5 {'script': {'source': 'ctx[params.key] = params.to', 'params': {'key': '_source', 'to': {}}}}
      POST /_aliases {'actions': [{'add': {'indices': ['books'], 'alias': 'b', 'search_routing': 'a,b'}}, {'remove': {'index': 'books', 'aliases': ['b'], 'must_exist': true}}]}
      PUT /_template/t?order=1 {'index_patterns': ['t*'], 'version': 1, 'mappings': {'dynamic_templates': [{'d': {'match': 'a', 'mapping': {'type': 'ip'}}}]}}
      PUT /_index_template/t {'index_patterns': ['t*'], 'priority': 1, 'composed_of': [], 'template': {'aliases': {'a': {}}}}
      PUT /other/_settings {'index': {'number_of_replicas': 1, 'refresh_interval': '5s'}}
      PUT /books/_mapping {'properties': {'m': {'type': 'keyword'}}}
      PUT /_cluster/settings {'transient': {'search.max_keep_alive': '1h', 'logger.a': ['b'], 'logger': {'a.b': 'c'}}}
      PUT /_scripts/s {'script': {'lang': 'painless', 'source': 'return 1'}}
      GET /books/_settings/index.*?include_defaults=true
      PUT /_ingest/pipeline/p {'version': 1, 'processors': [{'set': {'field': 'a.b', 'value': ['{{kind}}', {'c': '{{{_ingest.timestamp}}}'}], 'if': 'ctx.n != null'}}, {'rename': {'field': 'n', 'target_field': 'm', 'ignore_missing': true}}, {'script': {'source': 'ctx[params.key] = params.to', 'params': {'key': '_routing', 'to': 'r'}}}], 'on_failure': [{'drop': {}}]}
      POST /piped/_bulk?pipeline=p {'index': {}}~{'n': 1}~{'update': {'_id': '2'}}~{'doc': {'n': 1}, 'doc_as_upsert': true}~
      POST /_ingest/pipeline/_simulate?verbose=true {'pipeline': {'processors': [{'grok': {'field': 't', 'patterns': ['%{IP:ip} (?<w>[[:alpha:]]+) %{N:n:int}'], 'pattern_definitions': {'N': '%{INT}'}}}, {'dissect': {'field': 't', 'pattern': '%{*k->} %{&k} %{+x/1}'}}, {'csv': {'field': 't', 'separator': ' ', 'target_fields': ['c', 'l.0']}}, {'kv': {'field': 't', 'field_split': ';', 'value_split': ' ', 'trim_key': '1', 'target_field': 'kv'}}, {'gsub': {'field': 't', 'pattern': '([a-z]+)', 'replacement': '$1'}}]}, 'docs': [{'_id': '1', '_version': 2, '_source': {'t': '10.0.0.1 abc 5', 'l': [1]}}]}
      POST /_ingest/pipeline/_simulate {'pipeline': {'processors': [{'date': {'field': 'd', 'formats': ['UNIX', 'TAI64N', 'MMM d HH:mm'], 'timezone': '+01:00', 'locale': 'en', 'output_format': 'yyyy-MM-dd'}}, {'date_index_name': {'field': 'u', 'date_formats': ['UNIX_MS'], 'date_rounding': 'M'}}, {'foreach': {'field': 'l', 'processor': {'convert': {'field': '_ingest._value', 'type': 'auto'}}}}, {'sort': {'field': 'l'}}, {'join': {'field': 'l', 'separator': ','}}, {'split': {'field': 'l', 'separator': ','}}, {'json': {'field': 'j', 'target_field': 'k'}}, {'dot_expander': {'field': 'a.b'}}, {'bytes': {'field': 's'}}, {'append': {'field': 'k', 'value': 1}}, {'remove': {'field': ['k.0']}}, {'pipeline': {'name': 'p', 'ignore_failure': true}}]}, 'docs': [{'_source': {'d': 'Mar 7 04:05', 'u': 5, 'l': ['2', '1'], 'j': '[1]', 'a.b': 1, 's': '1kb'}}]}
      PUT /_index_template/logs {'index_patterns': ['logs-*'], 'priority': 5, 'data_stream': {}, 'template': {'settings': {'default_pipeline': '_none'}}}
      POST /logs-a/_bulk {'create': {}}~{'@timestamp': '2024-01-01', 'n': 1}~
      POST /logs-a/_rollover {'conditions': {'max_docs': 0}}
      GET /_data_stream/logs-*/_stats
      GET /_resolve/index/logs-*,books?expand_wildcards=all
      DELETE /_data_stream/logs-a
      POST /books/_search/template {'source': '{{#on}}{{#toJson}}body{{/toJson}}{{/on}}{{^on}}{{#join}}l{{/join}}{{#url}}{{l.0}}{{/url}}{{/on}}{{! no }}{{=<% %>=}}', 'params': {'on': true, 'body': {'size': 1}, 'l': [1]}}
      POST /books/_msearch/template {}~{'source': {'size': '{{n}}'}, 'params': {'n': 1}, 'explain': false}~
      POST /_reindex/node-0:1/_rethrottle?requests_per_second=2.5
      GET /_tasks?actions=*reindex&nodes=node-0&detailed=true&group_by=parents
      GET /_cluster/health/books?level=indices&wait_for_nodes=2&wait_for_active_shards=1
      GET /_cat/shards/books?h=index,store&s=docs:desc&bytes=kb
      GET /books/_search_shards?routing=a {'slice': {'id': 0, 'max': 2}}
      POST /books/_field_caps?fields=* {'index_filter': {'range': {'at': {'gte': '2024'}}}}
      GET /_analyze {'text': ['a 1 dampfschiff'], 'explain': true, 'attributes': ['bytes'], 'char_filter': ['html_strip'], 'tokenizer': 'standard', 'filter': [{'type': 'keep_types', 'types': ['<NUM>'], 'mode': 'exclude'}, {'type': 'common_grams', 'common_words': ['a']}, {'type': 'dictionary_decompounder', 'word_list': ['dampf'], 'min_subword_size': 2}, {'type': 'stemmer_override', 'rules': ['a => b']}]}
      GET /_cat/templates/t?s=version
      GET /books/_stats/docs?level=shards
      POST /books/_field_caps {'fields': ['*']}
      POST /books/_forcemerge?max_num_segments=1
      DELETE /other?ignore_unavailable=true
      PUT /mapped {'settings': {'analysis': {'filter': {'g': {'type': 'edge_ngram', 'min_gram': 1, 'max_gram': 2}}, 'analyzer': {'a': {'tokenizer': 'standard', 'filter': ['g']}}}}, 'mappings': {'dynamic_date_formats': ['yyyy/MM/dd'], 'properties': {'t': {'type': 'text', 'analyzer': 'a', 'copy_to': ['k'], 'fields': {'r': {'type': 'keyword', 'ignore_above': 5}}}, 'k': {'type': 'scaled_float', 'scaling_factor': 10, 'null_value': 1}, 'd': {'type': 'date', 'format': 'dd.MM.yy[ HH:mm]||epoch_second', 'locale': 'de', 'null_value': '01.02.03'}, 'l': {'type': 'alias', 'path': 'k'}}}}
      DELETE /mapped
      PUT /vectors {'settings': {'knn': true}, 'mappings': {'properties': {'v': {'type': 'knn_vector', 'dimension': 2, 'method': {'name': 'hnsw', 'space_type': 'cosinesimil'}}}}}
      PUT /vectors/_doc/1?refresh=true {'v': [1, 2]}
      GET /vectors/_search {'query': {'knn': {'v': {'vector': [2, 1], 'max_distance': 1, 'filter': {'match_all': {}}}}}}
      GET /vectors/_search {'query': {'script_score': {'query': {'match_all': {}}, 'script': {'source': 'cosineSimilarity(params.q, doc[params.f]) + doc.v.magnitude', 'params': {'q': [2, 1], 'f': 'v'}}}}}
      PUT /books/_doc/odd?refresh=true {'n': 7, 'at': '2024-02-29T10:00:00.123+01:00', 'place': '48.1,2.5', 'span': {'gte': 1, 'lt': 5}, 'ip': '::1', 'parts': [{'size': 1.5}], 'text': ['a b']}
      POST /_analyze {'tokenizer': {'type': 'pattern', 'pattern': '[a-c]+'}, 'filter': [{'type': 'shingle', 'max_shingle_size': 3}, {'type': 'synonym', 'synonyms': ['x, y => z']}], 'char_filter': [{'type': 'pattern_replace', 'pattern': '(q)', 'replacement': '$1'}], 'text': 'x a q'}
      GET /books/_search {'query': {'range': {'at': {'gte': '2024-01-01||-1M+2d/w', 'lt': 'now+1y/d', 'time_zone': '+01:00', 'format': 'yyyy-MM-dd||epoch_millis'}}}, 'docvalue_fields': [{'field': 'at', 'format': 'EEE, d MMM uuuu HH:mm:ss.SSS XXX'}, {'field': 'n', 'format': '#,##0.0'}]}
      GET /books/_search {'query': {'query_string': {'query': 'kind:(k1 OR k?)^2 AND n:[1 TO 5} -text:/qu.{1,3}k/ at:>now-1d fox~1', 'fields': ['text^2'], 'minimum_should_match': '2<50%'}}, 'highlight': {'fragment_size': 5, 'fields': {'text': {}}}}
      GET /books/_search {'query': {'bool': {'should': [{'simple_query_string': {'query': '(quick | fo*) + -dog~2', 'flags': 'ALL'}}, {'regexp': {'kind': 'k[0-9]{1,2}|<1-5>'}}, {'multi_match': {'query': 'quick fix', 'fuzziness': 'AUTO:3,6', 'max_expansions': 5, 'prefix_length': 1}}, {'match_phrase': {'text': {'query': 'quick fox', 'slop': 1}}}]}}}
      GET /books/_search {'query': {'function_score': {'functions': [{'gauss': {'at': {'origin': 'now', 'scale': '10d', 'decay': 0.5}}}, {'field_value_factor': {'field': 'n', 'factor': 2, 'missing': 1}}]}}, 'from': 1, 'size': 3, 'collapse': {'field': 'kind', 'inner_hits': {'name': 'i', 'size': 1}}}
      GET /books/_search {'query': {'geo_distance': {'distance': '9000km', 'place': [2, 48]}}, 'sort': [{'n': {'missing': 1, 'mode': 'avg'}}, {'_geo_distance': {'place': 'u09t'}}], 'search_after': [1, 2], 'fields': ['*']}
      GET /books/_search {'script_fields': {'s': {'script': {'source': 'def a = [1, 2]; int t = 0; for (int i = 0; i < 2; ++i) { t += a[i] << 1 } Map m = [1: t]; return t > 1 ? (long) Math.max(m[1], 2.5) * doc[params.f].value : params.f.substring(0, 1)', 'params': {'f': 'n'}}}}}
      GET /books/_search {'aggs': {'s': {'terms': {'script': {'source': 'doc[params.f].value.plusDays(1).getYear() + params.f.splitOnToken(params.f)[0] + [3, 4].stream().map(x -> x * 2).count() + (params.f =~ /a+/)', 'params': {'f': 'at'}}}}}}
      GET /books/_search {'query': {'script_score': {'query': {'script': {'script': 'doc.n.size() > 0 && doc.n.value % 2 == 1 || doc.kind.value.length() > 1'}}, 'script': {'source': 'Math.log(2 + doc.n.value) * (_score + 1) / 3'}}}, 'sort': {'_script': {'type': 'number', 'script': {'lang': 'expression', 'source': '1 + sqrt(4) * (2 > 1 ? 3 : 4)'}}}, 'aggs': {'s': {'avg': {'script': 'long twice(long x) { return 2 * x } try { List l = new ArrayList(); for (def v : doc.n) { l.add(twice(v)) } l.sort((a, b) -> Long.compare(b, a)); return l[0] ?: 0 } catch (Exception e) { return doc.at.value.toInstant().toEpochMilli() }'}}}}
      GET /books/_search {'aggs': {'r': {'date_range': {'field': 'at', 'time_zone': 'America/Sao_Paulo', 'format': 'strict_date_optional_time||dd.MM.yy', 'ranges': [{'from': '2018-11-04T00:30||+1h-30m/d', 'to': 'now-12H+3w/y'}, {'to': '31.12.20||+999M/s'}]}}, 'm': {'multi_terms': {'terms': [{'field': 'kind'}, {'field': 'n', 'missing': 0}]}}, 'x': {'matrix_stats': {'fields': ['n']}}, 'f': {'filters': {'other_bucket': true, 'filters': {'a': {'exists': {'field': 'ip'}}}}, 'aggs': {'g': {'geo_centroid': {'field': 'place'}}, 'w': {'weighted_avg': {'value': {'script': '1'}, 'weight': {'script': '2'}}}}}, 'q': {'rare_terms': {'field': 'kind', 'max_doc_count': 2}}}}
      GET /books/_search {'aggs': {'h': {'date_histogram': {'field': 'at', 'calendar_interval': '1M', 'offset': '+6h', 'time_zone': 'Europe/Paris', 'format': 'yyyy-ww', 'extended_bounds': {'min': '2023-50', 'max': '2024-10'}}, 'aggs': {'s': {'sum': {'field': 'n'}}, 'm': {'moving_fn': {'buckets_path': 's', 'window': 2, 'shift': 1, 'script': 'MovingFunctions.max(values)'}}, 'd': {'serial_diff': {'buckets_path': '_count', 'lag': 1}}, 'b': {'bucket_sort': {'from': 1, 'size': 2}}}}, 'p': {'percentiles_bucket': {'buckets_path': 'h>s', 'percents': [50]}}}}
      GET /books/_search {'aggs': {'t': {'terms': {'field': 'kind', 'size': 2, 'shard_size': 3, 'min_doc_count': 0, 'missing': 'm', 'include': 'k.*', 'order': {'p.50': 'asc'}}, 'aggs': {'p': {'percentiles': {'field': 'n', 'percents': [50], 'tdigest': {'compression': 100}}}, 'c': {'cardinality': {'field': 'n', 'precision_threshold': 10}}, 'h': {'top_hits': {'from': 0, 'size': 1}}}}}}
      GET /books/_search {'aggs': {'h': {'histogram': {'field': 'n', 'interval': 2, 'offset': 1, 'missing': 3, 'hard_bounds': {'min': 0, 'max': 9}}}, 'r': {'date_range': {'field': 'at', 'ranges': [{'from': 'now-1y/M', 'to': 5}]}}, 'i': {'ip_range': {'field': 'ip', 'ranges': [{'mask': '10.0.0.0/8'}]}}, 'g': {'geotile_grid': {'field': 'place', 'precision': 3, 'size': 2}}, 'a': {'auto_date_histogram': {'field': 'at', 'buckets': 2}}, 'v': {'variable_width_histogram': {'field': 'n', 'buckets': 2, 'shard_size': 8, 'initial_buffer': 9}}}}
      GET /books/_search {'runtime_mappings': {'x': {'type': 'long', 'script': {'source': 'emit(doc.n.value * params.k)', 'params': {'k': 2}}}, 'at': {'type': 'date', 'format': 'yyyy-MM-dd', 'locale': 'en'}, 'kind': {'type': 'keyword', 'meta': {'a': 'b'}}, 'place': {'type': 'geo_point'}}, 'query': {'range': {'x': {'gte': 0}}}, 'sort': 'kind', 'fields': ['*'], 'aggs': {'t': {'terms': {'field': 'x'}}}}
      GET /books*/_search {'derived': {'x': {'type': 'text', 'script': 'emit(doc.n.value)'}, 'y': {'type': 'long', 'script': 'emit(1)'}}, 'query': {'match': {'x': '1 3'}}, 'fields': ['x'], 'aggs': {'t': {'terms': {'field': 'y'}}}}
      GET /books/_search {'query': {'geo_polygon': {'place': {'points': [[0, 40], [9, 40], [0, 60]]}}}, 'aggs': {'s': {'diversified_sampler': {'field': 'kind', 'shard_size': 2, 'max_docs_per_value': 1}, 'aggs': {'d': {'date_histogram': {'field': 'at', 'calendar_interval': 'month'}, 'aggs': {'r': {'rate': {'field': 'n', 'unit': 'day'}}}}, 't': {'top_metrics': {'sort': {'at': 'desc'}, 'size': 2, 'metrics': [{'field': 'n'}]}}, 'l': {'string_stats': {'field': 'kind', 'show_distribution': true}}}}}}
      GET /books/_search {'aggs': {'m': {'scripted_metric': {'init_script': 'state.at = []', 'map_script': 'def c = Calendar.getInstance(TimeZone.getTimeZone(params.z)); c.add(Calendar.DATE, 1); state.at.add(new SimpleDateFormat(params.f).format(c.getTime()))', 'combine_script': '[state.at, new Date(5)]', 'reduce_script': 'states', 'params': {'z': 'Asia/Tokyo', 'f': 'yyyy-MM'}}}}}
      PUT /books/_mapping {'properties': {'typed': {'type': 'search_as_you_type', 'max_shingle_size': 2}, 'hint2': {'type': 'completion', 'max_input_length': 5, 'contexts': [{'name': 'g', 'type': 'geo', 'precision': '5km', 'path': 'place'}]}}}
      PUT /books/_doc/hinted?refresh=true {'typed': 'a b', 'hint': [{'input': ['quick', 'quiet'], 'weight': 2, 'contexts': {'c': ['k1'], 'g': [2, 48]}}], 'kind': 'k1'}
      GET /books/_search {'suggest': {'text': 'quik fax', 't': {'term': {'field': 'text', 'size': 2, 'max_edits': 1, 'min_doc_freq': 0, 'max_inspections': 3, 'string_distance': 'ngram'}}, 'p': {'phrase': {'field': 'text', 'gram_size': 2, 'max_errors': 2, 'confidence': 0, 'smoothing': {'laplace': {'alpha': 1}}, 'direct_generator': [{'field': 'text', 'pre_filter': 'simple', 'min_word_length': 3}], 'highlight': {'pre_tag': '<', 'post_tag': '>'}}}}}
      GET /books/_search {'suggest': {'c': {'prefix': 'qi', 'completion': {'field': 'hint', 'size': 2, 'skip_duplicates': true, 'fuzzy': {'fuzziness': 1, 'min_length': 1, 'prefix_length': 1}, 'contexts': {'c': [{'context': 'k', 'prefix': true, 'boost': 2}], 'g': [{'context': [2, 48], 'precision': 3, 'neighbours': [2]}]}}}, 'r': {'regex': 'q[a-z]{1,2}', 'completion': {'field': 'hint', 'regex': {'flags': 'ALL'}, 'contexts': {'c': 'k1'}}}}}
      GET /books/_search?search_type=dfs_query_then_fetch {'explain': true, 'indices_boost': [{'books': 2}], 'query': {'bool': {'should': [{'match': {'text': 'fox'}}, {'term': {'kind': 'k1'}}, {'nested': {'path': 'parts', 'query': {'match_all': {}}}}], 'filter': {'range': {'n': {'gte': 1}}}}}, 'rescore': [{'window_size': 2, 'query': {'rescore_query': {'match_phrase': {'text': 'quick fox'}}, 'query_weight': 2, 'score_mode': 'max'}}]}
      GET /books/_explain/rich?_source=n {'query': {'bool': {'must': {'term': {'kind': 'k1'}}, 'must_not': {'term': {'n': 3}}}}}
      GET /books/_search {'query': {'query_string': {'query': 'qui* fox~1', 'fields': ['text', 'vectored']}}, 'highlight': {'no_match_size': 3, 'fragment_size': 20, 'number_of_fragments': 2, 'order': 'score', 'pre_tags': ['<', '('], 'post_tags': ['>'], 'fields': [{'text': {'type': 'plain', 'fragmenter': 'simple'}}, {'kind': {'boundary_scanner': 'word', 'boundary_scanner_locale': 'en-US', 'matched_fields': ['text']}}, {'vectored': {'type': 'fvh', 'boundary_chars': '. ', 'boundary_max_scan': 5, 'fragment_offset': 2, 'phrase_limit': 9, 'matched_fields': ['vectored', 'text']}}]}}
      GET /books/_termvectors/rich?fields=t*,kind&term_statistics=true&version=1 {'per_field_analyzer': {'text': 'keyword'}, 'filter': {'max_num_terms': 2, 'min_doc_freq': 1}, 'positions': true}
      GET /books/_mtermvectors?ids=1,rich {'parameters': {'offsets': true}, 'docs': [{'_index': 'books', 'doc': {'text': ['a b']}, 'routing': 'r'}]}
      GET /books*/_search {'aggs': {'s': {'random_sampler': {'probability': 0.5, 'seed': 1}, 'aggs': {'t': {'terms': {'field': 'kind'}}}}}}
      GET /books/_search {'aggs': {'c': {'composite': {'size': 2, 'sources': [{'k': {'terms': {'field': 'kind'}}}, {'d': {'date_histogram': {'field': 'at', 'fixed_interval': '90m'}}}], 'after': {'k': 'k0', 'd': 1}}}, 'n': {'nested': {'path': 'parts'}, 'aggs': {'r': {'percentile_ranks': {'field': 'parts.size', 'values': [1], 'hdr': {'number_of_significant_value_digits': 2}}}}}, 's': {'significant_terms': {'field': 'kind', 'size': 1}}}}
      """;

  @Test
  void searches_areGoodUntilTheyAreMangled() {
    load("books", 2, 5);
    SETUP.lines().forEach(this::ok);

    assertThat(
            REQUESTS
                .lines()
                .filter(line -> line.matches("\\w+ /(books/_search|mapped|_analyze) .*")))
        .isNotEmpty()
        .allSatisfy(line -> assertThat(send(line).text()).doesNotContain("_exception"));
  }

  @Test
  void replacementWithoutItsGroup_isRefused_whereverItIsFirstUsed() {
    assertRefused(
        "POST /_analyze {'tokenizer': 'standard', 'filter': [{'type': 'synonym', 'synonyms': ['x, y']}], 'char_filter': [{'type': 'pattern_replace', 'pattern': 'x', 'replacement': '$1'}], 'text': 'a'}",
        400,
        "illegal_argument");
  }

  @Test
  void runOfStars_matchesAsOneStar() {
    load("books", 1, 3);

    assertThat(ok("GET /books/_count?q=kind:" + "*".repeat(9000) + "1").path("count").asInt())
        .isOne();
  }

  @Test
  void noRequest_getsAServerError() {
    SplittableRandom random = new SplittableRandom(Long.getLong("mangled.seed", 1));
    List<String> found = new ArrayList<>();
    Set<Integer> statuses = new HashSet<>();
    for (int round = 0; round < ROUNDS; round++) {
      switchTo(anyOf(List.of(Engine.values()), random));
      load("books", 2, 5);
      SETUP.lines().forEach(this::ok);
      for (String request : REQUESTS.lines().toList()) {
        String mangled = withoutWaiting(mangle(request.replaceAll("(?<=})~", "\n"), random));
        statuses.add(check(mangled, found));
      }
    }
    assertThat(found).isEmpty();
    assertThat(statuses).as("some get past the parsers").contains(200, 400, 404, 409);
  }

  /** Each file starts by making its index, and has every option of its queries. */
  @ParameterizedTest
  @CsvSource({
    "join, os2",
    "geo-shape, os2",
    "geo-point, es8",
    "positional, es8",
    "positional, os3",
    "rank-feature, os2",
    "knn, es8",
    "percolate, os2"
  })
  void noRecordedRequest_getsAServerError(String file, String engine) throws IOException {
    SplittableRandom random = new SplittableRandom(Long.getLong("mangled.seed", 1));
    switchTo(Engine.valueOf(engine.toUpperCase(Locale.ROOT)));
    List<String> requests =
        RecordedAnswersTest.read(file)
            .lines()
            .filter(line -> line.matches("(GET|PUT|POST) \\S+ .*"))
            .toList();
    requests.forEach(request -> send(request.replace("}~", "}\n")));
    List<String> found = new ArrayList<>();
    for (int round = 0; round < ROUNDS / 3; round++) {
      for (String request : requests) {
        String[] parts = request.replace("}~", "}\n").split(" ", 3);
        check(parts[0] + " " + parts[1] + " " + mangle(parts[2], random), found);
      }
      send("POST /queries/_refresh");
    }
    assertThat(found).isEmpty();
  }

  /** Sends a request, notes any defect that it meets, and returns the status. */
  private int check(String request, List<String> found) {
    RestResponse response = assertTimeoutPreemptively(HANG, () -> send(request), request);
    // The log also shows a defect of one item or shard, within a response that succeeds.
    if (response.status() == 500 || !defects.isEmpty()) {
      found.add(defects + " from " + request + ": " + response.text());
      defects.clear();
    }
    return response.status();
  }

  /** A call for health that cannot be met would wait for half a minute. */
  private static String withoutWaiting(String request) {
    return request
        .replaceFirst("^\\S+ /_cluster/health[^ ?]*(?= |$)", "$0?")
        .replaceFirst("^\\S+ /_cluster/health\\S*", "$0&timeout=1ms");
  }

  private static String mangle(String request, SplittableRandom random) {
    String mangled =
        switch (random.nextInt(5)) {
          case 0, 1 -> mistype(request, random);
          case 2 ->
              swapValue(
                  request,
                  anyOf(parts(anyOf(REQUESTS.lines().toList(), random)), random).group(),
                  random);
          default -> swapValue(request, anyOf(ODDITIES, random), random);
        };
    return random.nextInt(4) == 0 && mangled.length() < LONGEST_MANGLED_AGAIN
        ? mangle(mangled, random)
        : mangled;
  }

  /** Reaches the languages inside strings: dates, formats, scripts, patterns and query strings. */
  private static String mistype(String request, SplittableRandom random) {
    List<MatchResult> strings =
        STRING.matcher(request).results().filter(string -> string.group(1) == null).toList();
    if (strings.isEmpty()) {
      return swapValue(request, anyOf(ODDITIES, random), random);
    }
    MatchResult string =
        Stream.generate(() -> strings.get(random.nextInt(strings.size())))
            .limit(3)
            .max(Comparator.comparingInt(candidate -> candidate.group().length()))
            .orElseThrow();
    int start = random.nextInt(string.start() + 1, string.end());
    int end = Math.min(start + random.nextInt(3), string.end() - 1);
    String typed =
        switch (random.nextInt(5)) {
          case 0 -> "";
          case 1 -> request.substring(start, end).repeat(1 << random.nextInt(12));
          case 2 -> anyOf(ODDITIES, random).replace("'", "");
          case 3 -> slice(string.group().replace("'", ""), random);
          default -> String.valueOf(MARKS.charAt(random.nextInt(MARKS.length())));
        };
    return request.substring(0, start) + typed + request.substring(end);
  }

  private static String slice(String text, SplittableRandom random) {
    int start = random.nextInt(text.length() + 1);
    return text.substring(start, Math.min(text.length(), start + random.nextInt(20)));
  }

  private static String swapValue(String request, String other, SplittableRandom random) {
    List<MatchResult> parts = parts(request);
    if (parts.isEmpty()) {
      return request;
    }
    MatchResult part = anyOf(parts, random);
    return request.substring(0, part.start()) + other + request.substring(part.end());
  }

  private static List<MatchResult> parts(String request) {
    Matcher matcher = REPLACEABLE.matcher(request).useTransparentBounds(true);
    return IntStream.range(0, request.length())
        .filter(start -> matcher.region(start, request.length()).lookingAt())
        .mapToObj(start -> matcher.toMatchResult())
        .toList();
  }

  private static <T> T anyOf(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
