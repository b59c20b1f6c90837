package dev.shardlab.dashboard.kibana;

import static dev.shardlab.requests.TestPanels.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.requests.TestPanels;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KqlTest {
  private static final DataView VIEW =
      DataView.of(
          ExportValue.detached(
              json(
                  """
                  {`title`: `logs`, `fields`: [
                    {`name`: `at`, `type`: `date`}, {`name`: `geo.from`, `type`: `string`}, {`name`: `geo.to`, `type`: `string`},
                    {`name`: `hour`, `type`: `number`, `scripted`: true, `lang`: `expression`, `script`: `doc['n'] % 24`}]}"""),
              Place.of("view")));

  /** Without the {@code bool} that stands around each single clause. */
  private static String brief(JsonNode query) {
    JsonNode bool = query.path("bool");
    if (bool.isMissingNode()) {
      return query.toString().replace('"', '`');
    }
    String clause = bool.fieldNames().next();
    List<String> parts = bool.path(clause).valueStream().map(KqlTest::brief).toList();
    return clause.equals("should") && parts.size() == 1 ? parts.get(0) : clause + parts;
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          a: b c => {`match`:{`a`:`b c`}}
          "a b" : "c \\" d" => {`match_phrase`:{`a b`:`c \\` d`}}
          a:* => {`exists`:{`field`:`a`}}
          *:* => {`match_all`:{}}
          a: x-1* => {`query_string`:{`query`:`x\\\\-1*`,`fields`:[`a`]}}
          a: x\\* \\and y => {`match`:{`a`:`x* and y`}}
          a: true => {`match`:{`a`:true}}
          a >= 5 => {`range`:{`a`:{`gte`:`5`}}}
          at < now-1d => {`range`:{`at`:{`lt`:`now-1d`,`time_zone`:`UTC`}}}
          at: "2026-03-01" => {`range`:{`at`:{`gte`:`2026-03-01`,`lte`:`2026-03-01`,`time_zone`:`UTC`}}}
          error => {`multi_match`:{`type`:`best_fields`,`query`:`error`,`lenient`:true}}
          geo.*: FR => should[{`match`:{`geo.from`:`FR`}}, {`match`:{`geo.to`:`FR`}}]
          a:1 or b:2 AND not c:3 => should[{`match`:{`a`:`1`}}, filter[{`match`:{`b`:`2`}}, must_not[{`match`:{`c`:`3`}}]]]
          a:(1 or 2) and NOT(b:android) => filter[should[{`match`:{`a`:`1`}}, {`match`:{`a`:`2`}}], must_not[{`match`:{`b`:`android`}}]]
          hour > 6 => {`script`:{`script`:{`source`:`(doc['n'] % 24) > value`,`lang`:`expression`,`params`:{`value`:6}}}}
          """)
  void queries_becomeWhatKibanaSends(String kql, String expected) {
    assertThat(brief(Kql.parse(kql, VIEW, "UTC"))).isEqualTo(expected);
  }

  @Test
  void aNestedQuery_prefixesItsFields() {
    JsonNode nested = Kql.parse("items:{ name: tea }", VIEW, "UTC").path("nested");

    assertThat(nested.path("path").asText()).isEqualTo("items");
    assertThat(brief(nested.path("query"))).isEqualTo("{`match`:{`items.name`:`tea`}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a: (1 or 2|\")\" at character 11",
        "a:|a field or a value at character 3",
        "a: \"b|a closing quote",
        "a:b:c|AND, OR or the end at character 4"
      })
  void aTypo_isNamedWithItsPlace(String kql, String message) {
    assertThatThrownBy(() -> Kql.parse(kql, VIEW, "UTC"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  @Tag("limits")
  void lengthAndDepth_areLimited() {
    assertThat(Kql.parse("a:1 or ".repeat(20_000) + "b:2", VIEW, "UTC").at("/bool/should"))
        .hasSize(20_001);
    assertThatThrownBy(() -> Kql.parse("a".repeat(Kql.LONGEST + 1), VIEW, "UTC"))
        .hasMessageContaining("200,000 characters");
    assertThatThrownBy(() -> Kql.parse("(".repeat(100_000), VIEW, "UTC"))
        .hasMessageContaining(Kql.DEEPEST + " levels");
    assertThatThrownBy(() -> Kql.parse("a:{".repeat(50_000), VIEW, "UTC"))
        .hasMessageContaining(Kql.DEEPEST + " levels");
  }

  @Test
  void aMangledQuery_isRefusedOrGivesASearchThatParses() {
    Random random = TestPanels.random();
    String query =
        "not (a: \"x \\\" y\" or geo.*: (F* and not \\u00e9)) and items:{ n >= 5 or m: * } and at < now or free text";
    long parsed =
        TestPanels.rounds(3_000)
            .mapToObj(round -> TestPanels.mangle(query, "\\():<>\"*{} u", random))
            .filter(
                mangled -> {
                  try {
                    JsonNode search = Dsl.of("query", Kql.parse(mangled, VIEW, "UTC"));
                    return search.path("query").size() == 1;
                  } catch (InputException refused) {
                    assertThat(refused).hasMessageContaining("at character");
                    return false;
                  }
                })
            .count();
    assertThat(parsed).isGreaterThan(300);
  }
}
