package dev.shardlab.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import dev.shardlab.time.DateFormat;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueFormatTest {
  @ParameterizedTest
  @CsvSource({
    "10.0.0.1, 10.0.0.1",
    "::ffff:10.0.0.1, 10.0.0.1",
    "::, ::",
    "2001:DB8:0:0:1:0:0:1, 2001:db8::1:0:0:1",
    "1:0:2:3:4:5:6:7, 1:0:2:3:4:5:6:7",
    "fe80::1%eth0, fe80::1"
  })
  void anAddress_isShownInItsShortestForm(String written, String shown) {
    assertThat(IpAddresses.format(IpAddresses.parse(written))).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "example.org",
        "1.2.3",
        "1.2.3.4.",
        "1.2.3.256",
        "01.2.3.4",
        "1::2::3",
        ":1",
        "1:2:3:4:5:6:7:8:9",
        "12345::"
      })
  void whatIsNoAddress_isRefused(String text) {
    assertThatThrownBy(() -> IpAddresses.parse(text))
        .hasMessageContaining("is not an IP string literal");
  }

  @Test
  void aBlock_spansItsPrefix() {
    assertThat(IpAddresses.parseCidr("10.0.5.9/22"))
        .isEqualTo(
            new IpAddresses.Cidr(IpAddresses.parse("10.0.4.0"), IpAddresses.parse("10.0.7.255")));
    assertThat(IpAddresses.next(IpAddresses.parseCidr("::/0").last())).isNull();
  }

  @Test
  void unsignedLongs_sortAsSignedOnes() {
    ValueFormat format = new ValueFormat.UnsignedLong();
    assertThat(format.parseLong("0", false, () -> 0)).isEqualTo(Long.MIN_VALUE);
    assertThat(format.format(Long.MAX_VALUE)).isEqualTo("18446744073709551615");
    assertThatThrownBy(() -> format.parseLong("18446744073709551616", false, () -> 0))
        .hasMessageContaining("out of range");
  }

  @ParameterizedTest
  @CsvSource({"ES7, 1698400000000", "OS2, 1698392800000"})
  void aZone_shiftsAnAggregationsEpochMillis_onSomeEngines(Engine engine, long millis) {
    ValueFormat format =
        new ValueFormat.Date(DateFormat.DEFAULT_PATTERN, ZoneOffset.ofHours(2), false);
    assertThat(format.forAggregations(engine).parseLong("1698400000000", false, () -> 0))
        .isEqualTo(millis);
  }
}
