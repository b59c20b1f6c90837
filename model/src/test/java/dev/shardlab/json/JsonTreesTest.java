package dev.shardlab.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTreesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        " ",
        "null",
        "\"é\\n\"",
        "[1, 2147483648, 9223372036854775808, -0.0, 1.50, 1e400]",
        "{\"b\": {\"a\": [[], {}, null, true, false]}, /* comment */ \"\": \"\"}"
      })
  void trees_areThoseOfJacksonsMapper(String text) throws IOException {
    JsonNode expected = Json.mapper().readTree(text);

    assertThat(Json.parse(text)).isEqualTo(expected);
    assertThat(Json.bytes(expected)).isEqualTo(Json.mapper().writeValueAsBytes(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{} {}", "1 2", "{\"a\": [1", "{\"a\"", "{\"a\": 1, \"a\": 2}", "]"})
  void brokenText_isRefusedWithItsPlace(String text) {
    assertThatThrownBy(() -> Json.parse(text))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("[1:");
  }

  @Test
  void storedSource_keepsEveryDigit() {
    byte[] source = "{\"a\":1.50,\"b\":0.1234567890123456789012}".getBytes(UTF_8);

    assertThat(Json.bytes(SourceFilter.tree(source))).isEqualTo(source);
  }
}
