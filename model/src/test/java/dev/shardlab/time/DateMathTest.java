package dev.shardlab.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateMathTest {
  private static final DateFormat FORMAT = DateFormat.of(DateFormat.DEFAULT_PATTERN);
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
  private static final long NOW_MILLIS = Instant.parse("2024-03-31T12:30:00Z").toEpochMilli();

  @ParameterizedTest
  @CsvSource({
    "now-1d, false, 2024-03-30T13:30:00Z",
    "now/d, false, 2024-03-30T23:00:00Z",
    "now/d, true, 2024-03-31T21:59:59.999Z",
    "2024-01-31||+1M, true, 2024-02-28T23:00:00Z",
    "2024-02-03||+1w/w, true, 2024-02-11T22:59:59.999Z"
  })
  void anExpression_isWorkedOutOnTheZonesClocks(String text, boolean roundUp, Instant expected) {
    assertThat(DateMath.parse(text, FORMAT, () -> NOW_MILLIS, roundUp, PARIS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "now+1, truncated",
    "now*2d, operator",
    "now/2d, single unit",
    "now+1x, unit [x]",
    "now+99999999999y, out of range"
  })
  void aBadExpression_isRefusedWithItsCause(String text, String cause) {
    assertThatThrownBy(() -> DateMath.parse(text, FORMAT, () -> NOW_MILLIS, false, PARIS))
        .hasMessageContaining(cause);
  }

  @Test
  void aDuration_needsAWholeNumberAndAUnit() {
    assertThat(Durations.parse("90s", "timeout")).isEqualTo(Duration.ofSeconds(90));
    assertThat(Durations.print(Durations.parse("120m", "timeout"))).isEqualTo("2h");
    assertThatThrownBy(() -> Durations.parse("1.5h", "timeout")).hasMessageContaining("fractional");
    assertThatThrownBy(() -> Durations.parse("1M", "timeout"))
        .hasMessageContaining("unit is missing or unrecognized");
  }
}
