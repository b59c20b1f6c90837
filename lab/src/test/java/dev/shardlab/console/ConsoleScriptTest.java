package dev.shardlab.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleScriptTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "POST /books/_search?size=0\n{\"q\": \"a # b // c\"}",
        "# first\n// second\n/* third\n*/ post books/_search?size=0 # why\n{ # one\n \"q\": /* two */ \"a # b // c\" // three\n}\n",
        "```json\nPOST books/_search?size=0 {\"q\":\u00A0\"\"\"a # b // c\"\"\"}\n```",
        "POST https://example.org:9243/books/_search?size=0\n{\"q\": \"a # b // c\"}",
        "curl 'localhost:9200/books/_search?size=0' -d '{\"q\": \"a # b // c\"}'",
        "$ curl -sS -X POST -u me:secret \\\n  -H 'Content-Type: application/json' \"$HOST/books/_search?size=0\" -d'\n{\"q\": \"a # b // c\"}\n' | jq .",
        "[me@host dir]$ curl -XPOST ‘http://10.0.0.1:9200/books/_search?size=0‘ -d ‘\n> {\n> \"q\": \"a # b // c\"\n> }‘",
        "curl --request=POST --url localhost/books/_search?size=0 --data \"{\\\"q\\\": \\\"a # b // c\\\"}\""
      })
  void everySpelling_givesTheSameRequest(String script) {
    assertThat(parse(script))
        .singleElement()
        .satisfies(
            request -> {
              assertThat(request.method() + " " + request.target())
                  .isEqualTo("POST /books/_search?size=0");
              assertThat(Json.parse(request.body()))
                  .isEqualTo(Json.object().put("q", "a # b // c"));
            });
  }

  @Test
  void requests_mayFollowEachOtherWithoutAGap() {
    assertThat(parse("DELETE a\nPUT a\n{}POST _reindex\n{\n}#note\nGET a/_count"))
        .extracting(request -> request.place().line() + request.target())
        .containsExactly("1/a", "2/a", "3/_reindex", "6/a/_count");
  }

  @Test
  void bulkBody_getsOneLineForEachValue() {
    assertThat(
            parse("POST _bulk\n{\"index\":\n{}}\n\n# why\n{\"a\": \"\"\"x\n\"y\" \"\"\"}")
                .get(0)
                .body()
                .lines()
                .map(Json::parse))
        .containsExactly(Json.parse("{\"index\":{}}"), Json.object().put("a", "x\n\"y\" "));
  }

  @Test
  void curl_readsABodyFromAFile() throws IOException {
    Files.writeString(directory.resolve("body.json"), "{\"a\":1}");
    assertThat(parse("curl host/a/_doc --data-binary @body.json").get(0).body())
        .isEqualTo("{\"a\":1}\n");
  }

  @Test
  void curl_expandsNothing() {
    assertThat(parse("curl \"host/$(whoami)/`id`\"").get(0).target()).isEqualTo("/$(whoami)/`id`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      GET a~~PUT b~{"x": {"y": 1}~GET c        | 4: the body that starts here lacks a closing bracket
      PUT b~{"x": 1}}                          | 2: there is one closing bracket too many
      PUT b~{~"x": "open~}                     | 3: a closing quote is missing
      PUT b~{~"x": 1~"y": 2}                   | 4: Unexpected character
      PUT b~{"x": 1,~"x": 2}                   | 3: Duplicate field 'x'
      GET a~GTE b                              | 2: expected a request
      GET a~curl host/a -d '{~                 | 2: this quote is never closed
      curl -T file host/a                      | 1: curl's option -T is not supported
      curl host/a; rm -r x                     | 1: expected a request
      """)
  void typo_isRefusedWithItsLine(String script, String message) {
    assertThatThrownBy(() -> parse(script.replace('~', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("script:" + message);
  }

  private List<ConsoleRequest> parse(String script) {
    return ConsoleScript.parse(script, new Place("script", 1), directory);
  }
}
