package dev.shardlab.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private final Settings settings =
      parse(
          "{'number_of_shards': 3, 'index': {'refresh_interval': '5s', 'sort.field': ['a', 'b']}}");

  @Test
  void nestedDottedAndBareNames_becomeOneTreeOfStrings() {
    assertThat(settings.toJson(false))
        .isEqualTo(
            json(
                "{'index': {'number_of_shards': '3', 'refresh_interval': '5s', 'sort': {'field': ['a', 'b']}}}"));
    assertThat(settings.list(Setting.SORT_FIELD)).containsExactly("a", "b");
  }

  @Test
  void anUpdate_restoresADefaultWithNull_andCannotChangeTheShards() {
    assertThat(
            settings
                .update(json("{'index.*': null}"), Engine.ES7)
                .duration(Setting.REFRESH_INTERVAL))
        .isEqualTo(Duration.ofSeconds(1));
    assertThatThrownBy(() -> settings.update(json("{'number_of_shards': 4}"), Engine.ES7))
        .hasMessageContaining("non dynamic settings [[index.number_of_shards]]");
  }

  @Test
  void whatIsUnknownOrWouldChangeAnAnswer_isRefusedByName() {
    assertThatThrownBy(() -> parse("{'number_of_shard': 3}"))
        .hasMessageContaining("did you mean [index.number_of_shards]");
    assertThatThrownBy(() -> parse("{'mode': 'time_series'}"))
        .hasMessageContaining("[index.mode] is not supported");
    assertThatThrownBy(() -> parse("{'max_result_window': 99999999999}"))
        .hasMessageContaining("must be <= 2147483647");
  }

  private static Settings parse(String text) {
    return Settings.parse(json(text), Engine.ES7);
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
