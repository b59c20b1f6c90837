package dev.shardlab.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Function;
import org.junit.jupiter.api.Test;

class OptionsTest {
  @Test
  void anUnreadOption_isRefusedWithTheNearestName() {
    assertThatThrownBy(() -> read("{\"sise\": 3}", options -> options.integer("size", 10)))
        .hasMessage("[terms] unknown field [sise] did you mean [size]?");
  }

  @Test
  void aMisspeltRequiredOption_isReportedAsTheTypo() {
    assertThatThrownBy(() -> read("{\"feild\": \"a\"}", options -> options.requiredString("field")))
        .hasMessage("[terms] unknown field [feild] did you mean [field]?");
  }

  @Test
  void numbers_mayBeQuotedOrFractional() {
    assertThat(
            OptionsTest.<Integer>read(
                "{\"size\": \"3.9\"}", options -> options.integer("size", 10)))
        .isEqualTo(3);
  }

  @Test
  void aNumberTooLarge_isRefusedNotWrapped() {
    assertThatThrownBy(() -> read("{\"size\": 4294967297}", options -> options.integer("size", 10)))
        .hasMessageContaining("[size]: expected a 32-bit integer");
  }

  private static <T> T read(String json, Function<Options, T> reader) {
    return Options.read("terms", Options.X_CONTENT, Json.parse(json), reader);
  }
}
