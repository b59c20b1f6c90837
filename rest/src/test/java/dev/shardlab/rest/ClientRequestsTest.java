package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What clients and their test suites send beside the plain requests. */
class ClientRequestsTest extends RestFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /a/_mapping?ignore_throttled=false",
        "GET /a/_settings?ignore_throttled=false",
        "POST /a/_refresh?ignore_throttled=false",
        "GET /_cat/indices?format=json&ignore_throttled=false",
        "GET /_cluster/health?ignore_throttled=false&wait_for_status=GREEN&wait_for_nodes=ge(2)",
        "GET /a/_validate/query?rewrite=false&all_shards=false",
        "GET /_cluster/settings?include_defaults=false",
        "PUT /a/_doc/1?version=-3 {}",
        "GET /a/_doc/1?version=-3&version_type=internal",
        "POST /a/_update/2?doc_as_upsert=true {'doc': {}}",
        "POST /a/_delete_by_query {'query': {'match_all': {}}, '_source': false}",
        "PUT /_alias/b {'index': 'a'}"
      })
  void defaultsSpeltOut_areAccepted(String request) {
    load("a", 1, 2);
    ok(request);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      GET /_snapshot/_all             | 200 | {}
      GET /_snapshot/_status          | 200 | {'snapshots': []}
      DELETE /_snapshot/*             | 200 | {'acknowledged': true}
      GET /_data_stream/logs-*        | 200 | {'data_streams': []}
      DELETE /_data_stream/*          | 200 | {'acknowledged': true}
      GET /_ingest/pipeline           | 404 | {}
      DELETE /_ingest/pipeline/*      | 200 | {'acknowledged': true}
      GET /_cluster/pending_tasks     | 200 | {'tasks': []}
      GET /_tasks?actions=*reindex    | 200 | {'nodes': {}}
      GET /_cat/plugins?format=json   | 200 | []
      GET /_snapshot/a?filter_path=x  | 404 | repository_missing_exception
      GET /_data_stream/a             | 404 | index_not_found_exception
      PUT /_snapshot/a {}             | 400 | the API [_snapshot/a] is not supported
      """)
  void cleaningUp_findsNothing(String request, int status, String body) {
    RestResponse response = send(request);
    assertThat(response.status()).isEqualTo(status);
    assertThat(response.text()).contains(body.matches("[{\\[].*") ? json(body).toString() : body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'term': {'_index': 'pets'}}",
        "{'terms': {'_index': ['other', 'pets']}}",
        "{'prefix': {'_index': 'pe'}}",
        "{'query_string': {'query': '_index:p*s'}}"
      })
  void queryOnIndex_followsTheAliases_pastTheRequestCache(String query) {
    load("a", 2, 3);
    String count = "GET /a/_search?size=0 {'query': " + query + "}";
    assertThat(ok(count).at("/hits/total/value").asInt()).isZero();
    ok("PUT /a/_alias/pets");
    assertThat(ok(count).at("/hits/total/value").asInt()).isEqualTo(3);
    ok("DELETE /a/_alias/pets");
    assertThat(ok(count).at("/hits/total/value").asInt()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      match               | {'absent': {'query': 'x', 'analyzer': 'nope'}}           | analyzer
      match_phrase        | {'n': {'query': '1', 'analyzer': 'nope'}}                | analyzer
      multi_match         | {'query': 'x', 'fields': ['absent'], 'analyzer': 'nope'} | analyzer
      simple_query_string | {'query': 'x', 'fields': ['absent'], 'analyzer': 'nope'} | analyzer
      query_string        | {'query': 'absent:x', 'quote_analyzer': 'nope'}          | quote_analyzer
      """)
  void unknownAnalyzer_isAnErrorOfTheShard_evenIfUnused(String query, String body, String option) {
    load("a", 1, 1);
    JsonNode cause =
        send("GET /a/_count {'query': {'%s': %s}}".formatted(query, body))
            .json()
            .at("/error/root_cause/0");
    assertThat(cause.path("reason").asText()).isEqualTo("[%s] %s [nope] not found", query, option);
    assertThat(cause.path("index_uuid").asText()).isEqualTo(cluster.state().index("a").uuid());
  }

  @ParameterizedTest
  @CsvSource({"ES7, 1", "ES8, 2", "OS2, 2"})
  void fuzzyTerm_asLongAsItsPrefix_isExactOnlyOnLucene8(Engine engine, int count) {
    switchTo(engine);
    ok("PUT /a/_doc/1 {'w': 'ox'}");
    ok("PUT /a/_doc/2?refresh {'w': 'oxo'}");
    assertAnswer(
        "GET /a/_count?filter_path=count {'query': {'fuzzy': {'w': {'value': 'ox', 'fuzziness': 1, 'prefix_length': 2}}}}",
        "{'count': " + count + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      []                                       | 5
      [{'term': {'n': 9}}]                     | 1
      [{'term': {'n': 9}}, {'term': {'n': 0}}] | 5
      """)
  void functionWithAnArrayOfFilters_keepsTheLast(String filters, double score) {
    load("a", 1, 1);
    JsonNode found =
        ok(
            "GET /a/_search {'query': {'function_score': {'functions': [{'weight': 5, 'filter': "
                + filters
                + "}]}}}");
    assertThat(found.at("/hits/max_score").asDouble()).isEqualTo(score);
  }

  @Test
  void similarities_thatAreBuiltIn_mayBeDefinedAndNamed() {
    ok(
        """
        PUT /a {'settings': {'similarity': {'default': {'type': 'boolean'}, 'usual': {'type': 'BM25', 'b': 0.75}}},
          'mappings': {'properties': {'named': {'type': 'text', 'similarity': 'usual'}}}}""");
    ok("PUT /a/_doc/1?refresh {'plain': 'x', 'named': 'x'}");
    assertAnswer(
        "GET /a/_search?q=plain:x&filter_path=hits.max_score", "{'hits': {'max_score': 1.0}}");
    assertAnswer(
        "GET /a/_search?q=named:x&filter_path=hits.max_score",
        "{'hits': {'max_score': 0.2876821}}");
    assertThat(send("PUT /b {'settings': {'similarity.default': {'type': 'BM25', 'b': 0}}}").text())
        .contains("[index.similarity.default.b] of [0] is not supported");
    assertRefused(
        "PUT /b {'mappings': {'properties': {'t': {'type': 'text', 'similarity': 'usual'}}}}",
        400,
        "mapper_parsing");
  }

  @Test
  void defaultsOfLists_areLists() {
    ok("PUT /a");
    assertAnswer(
        "GET /a/_settings/index.sort.field,index.query.default_field?include_defaults&flat_settings",
        "{'a': {'defaults': {'index.query.default_field': ['*'], 'index.sort.field': []}}}");
  }

  @Test
  void nodeStatistics_nameTheRoles() {
    switchTo(Engine.OS2);
    assertAnswer(
        "GET /_nodes/stats?filter_path=nodes.*.roles",
        "{'nodes': {'node-0': {'roles': ['data', 'cluster_manager']}}}");
  }

  @Test
  void simulating_composesTemplates_andStoresNothing() {
    ok(
        "PUT /_component_template/part {'template': {'mappings': {'properties': {'a.b': {'type': 'long'}}}}}");
    ok("PUT /_template/old {'index_patterns': ['lo*']}");
    ok(
        "PUT /_index_template/logs {'index_patterns': ['log-*'], 'composed_of': ['part'], 'template': {'aliases': {'{index}-x': {}}}}");
    assertAnswer(
        "POST /_index_template/_simulate_index/log-1",
        """
        {'template': {'settings': {}, 'aliases': {'log-1-x': {}},
          'mappings': {'properties': {'a': {'properties': {'b': {'type': 'long'}}}}}},
         'overlapping': [{'name': 'old', 'index_patterns': ['lo*']}]}""");
    assertAnswer("POST /_index_template/_simulate_index/low", "{}");
    assertAnswer(
        "POST /_index_template/_simulate/logs {'index_patterns': ['x*'], 'template': {'settings': {'number_of_shards': 3}}}",
        "{'template': {'settings': {'index': {'number_of_shards': '3'}}, 'aliases': {}}, 'overlapping': []}");
    assertThat(ok("POST /_index_template/_simulate/logs").path("overlapping")).hasSize(1);
    assertRefused(
        "POST /_index_template/_simulate {'index_patterns': ['log-1*']}", 400, "illegal_argument");
    assertRefused("POST /_index_template/_simulate/absent", 400, "illegal_argument");
  }
}
