package dev.shardlab.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ExportFileTest {
  private static String corrected(String text, int root, String path, long... values) {
    ExportFile file = new ExportFile("export", text);
    ExportValue target = file.values().get(root);
    for (String key : path.split("/", -1)) {
      target = key.matches("\\d") ? target.list().get(Integer.parseInt(key)) : target.at(key);
    }
    ExportValue found = target;
    return file.corrected(
        LongStream.of(values).mapToObj(value -> ExportEdit.number(found, value)).toList());
  }

  @Test
  void aCorrection_leavesEveryOtherCharacter() {
    String text =
        "\uFEFF{\"a\": 1.50}\r\n{ \"a\" : [ {\"n\": 1}, \"\\u003c\", {\"n\" :  2 } ] }\r\n";

    assertThat(corrected(text, 1, "a/2/n", 30)).isEqualTo(text.replace(" 2 ", " 30 "));
  }

  @Test
  void aStringThatHoldsJson_keepsItsEscapes() {
    String text =
        "{\"state\": \"{\\\"t\\\":\\\"\\u00e9\\/\\\\n\\\",\\\"in\\\":\\\"{\\\\\\\"n\\\\\\\":5}\\\"}\"}";

    assertThat(corrected(text, 0, "state/in/n", 70)).isEqualTo(text.replace(":5}", ":70}"));
  }

  @Test
  void whatIsMissing_isAddedAtTheEndOfItsObject() {
    assertThat(corrected("{\"a\": {\"b\": \"x\" }}", 0, "a/c/d", 1))
        .isEqualTo("{\"a\": {\"b\": \"x\",\"c\":{\"d\":1} }}");
    assertThat(corrected("{\"a\": \"{}\"}", 0, "a/c", 1)).isEqualTo("{\"a\": \"{\\\"c\\\":1}\"}");
    assertThat(corrected("{\"a\": null}", 0, "a/c", 1)).isEqualTo("{\"a\": {\"c\":1}}");
  }

  @Test
  void ofTwoEditsOfOnePlace_theStrongerWins() {
    assertThat(corrected("{\"n\": 1}", 0, "n", 50, 200, 100)).isEqualTo("{\"n\": 200}");
  }
}
