package dev.shardlab.bench.duel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResponseDiffTest {
  @Test
  void keyOrderAndTimings_areNotCompared() {
    assertThat(places(200, "{'took': 1, 'a': 1, 'b': 2}", "{'b': 2, 'a': 1, 'took': 9}")).isEmpty();
  }

  @Test
  void everyDifference_isListed_andAWholeNumberIsNotADecimal() {
    assertThat(places(200, "{'a': 1, 'b': [1, 2], 'c': null}", "{'a': 1.0, 'b': [1], 'd': 0}"))
        .containsExactly(".a", ".b.1", ".c", ".d");
  }

  @Test
  void decimals_agreeToNineDigits_andScoresToFive() {
    assertThat(
            places(
                200,
                "{'_score': 1.0, 'sum': 1.0, 'avg': 1.0}",
                "{'_score': 1.000001, 'sum': 1.000001, 'avg': 1.0000000001}"))
        .containsExactly(".sum");
  }

  @Test
  void ofAnError_onlyTheRootCausesTypeCounts() {
    String refusal =
        "{'error': {'type': 'outer', 'root_cause': [{'type': 'inner', 'reason': 'a'}]}}";
    assertThat(places(400, refusal, "{'error': {'type': 'inner', 'reason': 'b'}}")).isEmpty();
    assertThat(places(400, refusal, "{'error': {'type': 'outer'}}")).containsExactly("outcome");
  }

  private static List<String> places(int status, String expected, String actual) {
    return ResponseDiff.between(reply(status, expected), reply(status, actual)).stream()
        .map(Difference::path)
        .toList();
  }

  private static DuelResponse reply(int status, String body) {
    return new DuelResponse(status, Json.parse(body.replace('\'', '"')));
  }
}
