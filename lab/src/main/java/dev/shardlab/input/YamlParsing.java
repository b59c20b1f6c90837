package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.shardlab.json.Json;
import java.io.IOException;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * What YAML adds to reading a snippet. A class of its own, so that JSON never loads the library.
 */
final class YamlParsing extends SnippetParser {
  private static final YAMLFactory FACTORY =
      YAMLFactory.builder()
          .enable(
              YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS,
              YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .streamReadConstraints(Json.FACTORY.streamReadConstraints())
          .build();

  private YamlParsing(Place start) {
    super(start);
  }

  static Snippet parse(TextFile file) {
    return new YamlParsing(new Place(file.name(), 1)).parse(FACTORY, file.text());
  }

  @Override
  InputException explain(IOException failure) {
    if (!(failure.getCause() instanceof MarkedYAMLException yaml)
        || yaml.getProblemMark() == null) {
      return super.explain(failure);
    }
    int line = yaml.getProblemMark().getLine() + 1;
    int opened = yaml.getContextMark() == null ? line : yaml.getContextMark().getLine() + 1;
    String problem =
        yaml.getProblem().contains("(TAB)")
            ? "indent with spaces, not tabs"
            : yaml.getProblem().startsWith("expected <block end>")
                ? "this line is not indented like the ones that it belongs with"
                : yaml.getProblem();
    return at(line)
        .error(
            "broken YAML: "
                + problem
                + (opened == line ? "" : " (in what starts on line " + opened + ")"));
  }

  @Override
  JsonNode scalar(JsonParser parser) throws IOException {
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw at(line(parser))
          .error(
              "YAML aliases such as *" + parser.getText() + " are not supported. Use a variable");
    }
    // YAML would read the code 0123 as the octal number 83.
    return parser.currentToken() == JsonToken.VALUE_NUMBER_INT && parser.getText().matches("0\\d+")
        ? TextNode.valueOf(parser.getText())
        : super.scalar(parser);
  }
}
