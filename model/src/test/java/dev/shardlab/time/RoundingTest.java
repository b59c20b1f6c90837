package dev.shardlab.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundingTest {
  private static final long MINUTE_MILLIS = 60_000;

  @ParameterizedTest
  @CsvSource({
    "hour, Europe/Berlin, 2023-10-29T02:30+02:00, 2023-10-29T02:00+02:00, 2023-10-29T02:00+01:00",
    "day, Europe/Berlin, 2023-10-29T23:30+01:00, 2023-10-29T00:00+02:00, 2023-10-30T00:00+01:00",
    "day, America/Sao_Paulo, 2017-10-15T12:00-02:00, 2017-10-15T01:00-02:00, 2017-10-16T00:00-02:00",
    "day, America/Havana, 2023-11-05T00:30-05:00, 2023-11-05T00:00-04:00, 2023-11-06T00:00-05:00",
    "week, Z, 1969-12-31T10:00Z, 1969-12-29T00:00Z, 1970-01-05T00:00Z",
    "quarter, +05:30, 2024-06-30T20:00Z, 2024-07-01T00:00+05:30, 2024-10-01T00:00+05:30",
    "2h, Europe/Berlin, 2024-03-31T03:30+02:00, 2024-03-31T03:00+02:00, 2024-03-31T04:00+02:00",
    "12h, Europe/Berlin, 2023-10-29T11:00+01:00, 2023-10-29T00:00+02:00, 2023-10-29T12:00+01:00"
  })
  void aPeriod_followsTheZonesClocks(
      String interval,
      ZoneId zone,
      OffsetDateTime time,
      OffsetDateTime start,
      OffsetDateTime next) {
    Rounding rounding = new Rounding(interval(interval), zone, 0);
    long key = rounding.round(time.toInstant().toEpochMilli());
    assertThat(Instant.ofEpochMilli(key)).isEqualTo(start.toInstant());
    assertThat(Instant.ofEpochMilli(rounding.next(key))).isEqualTo(next.toInstant());
  }

  @ParameterizedTest
  @CsvSource({
    "Australia/Lord_Howe, 2023-04-01T00:00:00Z",
    "Australia/Lord_Howe, 2023-09-30T00:00:00Z",
    "America/St_Johns, 2006-10-28T12:00:00Z",
    "Pacific/Chatham, 2023-04-01T00:00:00Z",
    "Pacific/Apia, 2011-12-29T12:00:00Z"
  })
  void runsAndNextKeys_agreeWithRoundingEveryMinute_aroundOddChanges(ZoneId zone, Instant from) {
    for (String interval : List.of("hour", "day", "20m", "7h", "3d")) {
      Rounding rounding = new Rounding(interval(interval), zone, 5 * MINUTE_MILLIS);
      long highest = rounding.round(from.toEpochMilli());
      for (long at = from.toEpochMilli();
          at < from.toEpochMilli() + 2 * Interval.DAY_MILLIS;
          at += MINUTE_MILLIS) {
        long key = rounding.round(at + MINUTE_MILLIS);
        if (key != rounding.round(at)) {
          assertThat(rounding.endOfRun(at)).isEqualTo(at + MINUTE_MILLIS);
        }
        if (key > highest) {
          assertThat(rounding.next(highest)).isEqualTo(key).isLessThanOrEqualTo(at + MINUTE_MILLIS);
          highest = key;
        }
      }
    }
  }

  @Test
  void theLastPeriod_hasNoNext() {
    Rounding years = new Rounding(Interval.Calendar.YEAR, ZoneOffset.UTC, 0);
    assertThat(years.next(years.round(Long.MAX_VALUE))).isEqualTo(Long.MAX_VALUE);
  }

  private static Interval interval(String text) {
    Interval unit = Interval.Calendar.named(text);
    return unit != null ? unit : new Interval.Fixed(Durations.parse(text, "interval").toMillis());
  }
}
