package dev.shardlab.field.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FieldTypesTest {
  private static final String TYPE_NAME =
      "(keyword|text|date|date_nanos|boolean|ip|binary|long|integer|double|\\w*float|geo_\\w+)";

  /** The ways to ask which type a field has: by its name, its kind of values or its format. */
  private static final Pattern ASKS_FOR_A_TYPE =
      Pattern.compile(
          String.join(
              "|",
              "(typeName|[fF]ield\\S*[tT]ype\\(\\)\\.name)\\(\\)\\.(equals|matches|contains|\\w+With)",
              "(switch |contains|equals)\\(\\S*(typeName|valueType|values\\.type)\\(\\)\\)",
              "[tT]ype\\b.*(equals|With)\\(\"" + TYPE_NAME + "\"\\)",
              "valueType\\(\\) [=!]=",
              "([=!]= |equals\\()ValueType\\.(?!ANY)",
              "ValueType\\.\\w+( [=!]=|\\.equals)",
              "instanceof ValueFormat\\.(?!Raw)"));

  @Test
  void atMostTwentyLinesOutsideTheTypes_askForAType() throws IOException {
    List<String> asking = new ArrayList<>();
    for (Path file : sources()) {
      if (!file.getParent().endsWith("field/types")) {
        Files.readAllLines(file).stream()
            .filter(ASKS_FOR_A_TYPE.asPredicate())
            .forEach(line -> asking.add(file.getFileName() + ": " + line.strip()));
      }
    }
    assertThat(asking)
        .as("Add a method or a capability to FieldType instead")
        .hasSizeBetween(1, 20);
  }

  /** So the compiler refuses {@code instanceof} outside the package. */
  @Test
  void onlyTheRegistry_isPublic() throws IOException {
    List<String> exposed = new ArrayList<>();
    for (Path file : sources()) {
      if (file.getParent().endsWith("field/types")
          && Files.readString(file).contains("\npublic ")) {
        exposed.add(file.getFileName().toString());
      }
    }
    assertThat(exposed).containsExactly("FieldTypes.java");
  }

  /** The product's sources, in every module. */
  private static List<Path> sources() throws IOException {
    Pattern product = Pattern.compile("\\.\\./(?!bench/|clients/)\\w+/src/main/java/.*\\.java");
    try (Stream<Path> files = Files.walk(Path.of(".."))) {
      return files
          .filter(file -> product.matcher(file.toString().replace('\\', '/')).matches())
          .toList();
    }
  }
}
