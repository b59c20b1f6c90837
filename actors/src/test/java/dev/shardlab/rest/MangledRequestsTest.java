package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Good requests with one word or value swapped for something odd never meet a defect. */
class MangledRequestsTest extends RestFixture {
  private static final int ROUNDS = Integer.getInteger("mangled.rounds", 25);
  private static final Pattern REPLACEABLE =
      Pattern.compile("(?<=[/=,])[\\w*.-]+|'[^']*'|\\b\\d+\\b|true|\\{[^{}]*}|\\[[^\\[\\]]*]");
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
          "%00");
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
      GET /_cluster/health/books?level=indices&wait_for_nodes=2&wait_for_active_shards=1
      GET /_cat/shards/books?h=index,store&s=docs:desc&bytes=kb
      GET /_cat/templates/t?s=version
      GET /books/_stats/docs?level=shards
      POST /books/_field_caps {'fields': ['*']}
      POST /books/_forcemerge?max_num_segments=1
      DELETE /other?ignore_unavailable=true
      """;

  @Test
  void noRequest_getsAServerError() {
    SplittableRandom random = new SplittableRandom(1);
    List<String> defects = new ArrayList<>();
    Set<Integer> statuses = new HashSet<>();
    for (int round = 0; round < ROUNDS; round++) {
      send("DELETE /_all");
      send("DELETE /_search/scroll/_all");
      load("books", 2, 5);
      for (String request : REQUESTS.lines().toList()) {
        String mangled = mangle(request, random).replace('~', '\n');
        RestResponse response = send(mangled);
        statuses.add(response.status());
        if (response.status() == 500 || response.text().contains("\"status\":500")) {
          defects.add(mangled + " -> " + response.json().findPath("reason"));
        }
      }
    }
    assertThat(defects).isEmpty();
    assertThat(statuses).as("some get past the parsers").contains(200, 400, 404, 409);
  }

  private static String mangle(String request, SplittableRandom random) {
    Matcher matcher = REPLACEABLE.matcher(request).useTransparentBounds(true);
    List<MatchResult> parts =
        IntStream.range(0, request.length())
            .filter(start -> matcher.region(start, request.length()).lookingAt())
            .mapToObj(start -> matcher.toMatchResult())
            .toList();
    MatchResult part = parts.get(random.nextInt(parts.size()));
    return request.substring(0, part.start())
        + ODDITIES.get(random.nextInt(ODDITIES.size()))
        + request.substring(part.end());
  }
}
