package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RestApiTest extends RestFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          GET /_search?sise=1                     | 400 | unrecognized parameter: [sise] -> did you mean [size]?
          GET /_search?pretty=maybe               | 400 | only [true] or [false]
          GET /_search?q=%zz                      | 400 | invalid escape sequence
          GET /_search?format=yaml                | 400 | the format [yaml] is not supported
          GET /_search {'query':                  | 400 | [1:10]
          GET /_search/scroll/abc                 | 400 | Cannot parse scroll id
          DELETE /_search/scroll                  | 400 | no scroll ids
          GET /_bulk                              | 405 | allowed: [POST, PUT]
          GET /_bulq                              | 400 | must not start with
          POST /a/_shrink/b                       | 400 | the API [_shrink/b] is not supported
          GET /_cat/thread_pool                   | 400 | the API [_cat/thread_pool] is not supported
          PUT /a {'settings': {'number_of_replicas': 5000}} | 400 | maximum shards open
          DELETE /a/_bulk                         | 405 | allowed: [POST, PUT]
          GET /a/b/c/d/e                          | 400 | no handler found
          PUT /a {'setings': {}}                  | 400 | did you mean [settings]?
          PUT /a [1]                              | 400 | must be an object
          PUT /a {'settings': {'number_of_shards': 1024, 'sort.field': 'absent'}} | 400 | absent
          PUT /a/_doc/1                           | 400 | request body is required
          PUT /a/_doc/1?version=1 {}              | 400 | internal versioning can not be used
          PUT /a/_doc/1?wait_for_active_shards=3 {} | 503 | Not enough active copies
          PUT /_cluster/settings {'transient': {'http.b': 1}} | 400 | [http.b] is not supported
          """)
  void refusal_namesItsCause(String request, int status, String reason) {
    RestResponse response = send(request);
    assertThat(response.text()).contains(reason);
    assertThat(response.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a.b        | {'a': {'b': 1}}
          **.b       | {'a': {'b': 1}, 'list': [{'b': 2}]}
          l*.c,empty | {'list': [{'c': 3}], 'empty': []}
          -a,-list.b | {'list': [{'c': 3}], 'empty': []}
          a,-**.b    | {'a': {'c': 0}}
          nothing    | {}
          """)
  void filterPath_reachesIntoASource(String paths, String expected) {
    ok("PUT /a/_doc/1 {'a': {'b': 1, 'c': 0}, 'list': [{'b': 2}, {'c': 3}], 'empty': []}");
    assertAnswer("GET /a/_source/1?filter_path=" + paths, expected);
  }

  @Test
  void pretty_indentsAsTheEnginesDo() {
    ok("PUT /a/_doc/1 {'list':[1],/* a comment */'none':{}}");
    assertThat(send("GET /a/_source/1?pretty").text())
        .isEqualTo("{\n  \"list\" : [\n    1\n  ],\n  \"none\" : { }\n}\n");
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void root_reportsTheEnginesVersion(Engine engine) {
    switchTo(engine);
    JsonNode version = ok("GET /").path("version");
    assertThat(version.path("number").asText()).isEqualTo(engine.version());
    assertThat(version.has("distribution")).isEqualTo(engine.product().equals("OpenSearch"));
  }
}
