package dev.shardlab.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateFormatTest {
  private static final long SUNDAY_MILLIS = 1_735_451_045_060L;
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
  private static final DateFormat DEFAULT = DateFormat.of(DateFormat.DEFAULT_PATTERN);

  @ParameterizedTest
  @CsvSource({
    "strict_date_optional_time, 2024-12-29T06:44:05.060+01:00",
    "dateOptionalTime, 2024-12-29T06:44:05.060+01:00",
    "basic_date_time, 20241229T064405.060+01:00",
    "basic_ordinal_date_time, 2024364T064405.060+01:00",
    "basic_week_date_time, 2024W527T064405.060+01",
    "week_date_time, 2024-W52-7T06:44:05.060+01:00",
    "yyyy-MM-dd HH:mm:ss.SSS Z, 2024-12-29 06:44:05.060 +0100",
    "epoch_second, 1735451045.06",
    "epoch_millis, 1735451045060"
  })
  void aCompleteFormat_printsAsTheEnginesDo_andReadsItBack(String pattern, String text) {
    assertThat(DateFormat.of(pattern).printMillis(SUNDAY_MILLIS, PARIS)).isEqualTo(text);
    assertThat(DateFormat.of(pattern).parseMillis(text)).isEqualTo(SUNDAY_MILLIS);
  }

  @ParameterizedTest
  @CsvSource({
    "strict_date_optional_time, 2024, 2024-01-01T00:00:00Z, 2024-01-01T23:59:59.999999999Z",
    "date_optional_time, 2024-2-3T4, 2024-02-03T04:00:00Z, 2024-02-03T04:59:59.999999999Z",
    "HH:mm, 06:44, 1970-01-01T06:44:00Z, 1970-01-01T06:44:59.999999999Z",
    "MM/dd, 12/29, 1970-12-29T00:00:00Z, 1970-12-29T23:59:59.999999999Z",
    "weekyear_week, 2024-W52, 2024-12-23T00:00:00Z, 2024-12-23T23:59:59.999999999Z",
    "epoch_second, 60, 1970-01-01T00:01:00Z, 1970-01-01T00:01:00.999999999Z"
  })
  void missingParts_takeTheirFirstValue_orTheTimeItsLast(
      String pattern, String text, Instant down, Instant up) {
    assertThat(DateFormat.of(pattern).parse(text, ZoneOffset.UTC, false)).isEqualTo(down);
    assertThat(DateFormat.of(pattern).parse(text, ZoneOffset.UTC, true)).isEqualTo(up);
  }

  @Test
  void aDayPastTheMonthsEnd_isRefused_unlessItIsAnUpperBound() {
    assertThatThrownBy(() -> DEFAULT.parseMillis("2024-02-30"))
        .hasMessageContaining("failed to parse date field [2024-02-30]");
    assertThat(DEFAULT.parse("2024-02-30", ZoneOffset.UTC, true).toEpochMilli())
        .isEqualTo(1_709_251_199_999L);
  }

  @ParameterizedTest
  @CsvSource({"ES7, 2025 Dec", "ES8, 2025 December", "OS2, 2024 December", "OS3, 2024 Dec"})
  void weekYearsAndMonthNames_dependOnTheEngine(Engine engine, String text) {
    assertThat(
            DateFormat.of("YYYY MMMM", DateFormat.defaultLocale(engine))
                .printMillis(SUNDAY_MILLIS, PARIS))
        .isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "yyyy||", "yyyy-bb", "strict_nonsense", "psh"})
  void aBadPattern_isRefused(String pattern) {
    assertThatThrownBy(() -> DateFormat.of(pattern)).isInstanceOf(EngineException.class);
  }

  @Test
  void isoFastPaths_agreeWithTheGeneralOnes_evenOnDamagedText() {
    Random random = new Random(1);
    int damagedButRead = 0;
    for (int trial = 0; trial < 3000; trial++) {
      long millis = random.nextLong(-62_000_000_000_000L, 253_000_000_000_000L);
      ZoneId zone = trial % 3 == 0 ? PARIS : ZoneOffset.ofTotalSeconds(900 * random.nextInt(-4, 5));
      String text = DEFAULT.printMillis(millis, zone);
      assertThat(text).isEqualTo(DEFAULT.print(Instant.ofEpochMilli(millis), zone));

      char[] damaged =
          text.substring(0, trial % 2 == 0 ? text.length() : random.nextInt(9, text.length()))
              .toCharArray();
      damaged[random.nextInt(damaged.length)] = "0123456789-:.+TZ".charAt(random.nextInt(16));
      long fast = IsoDates.parseMillis(damaged, 0, damaged.length);
      if (fast != IsoDates.UNPARSED) {
        damagedButRead++;
        assertThat(fast)
            .isEqualTo(DEFAULT.parse(new String(damaged), ZoneOffset.UTC, false).toEpochMilli());
      }
    }
    assertThat(damagedButRead).isGreaterThan(300);
  }
}
