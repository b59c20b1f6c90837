package dev.shardlab.dashboard.kibana;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the Kibana Query Language, which OpenSearch calls DQL, into the query that is sent. */
final class Kql {
  static final int LONGEST = 200_000;

  /** Each level takes three of the 200 that a request's JSON may have. */
  static final int DEEPEST = 50;

  private static final String SPECIAL = "\\():<>\"*{}";
  private static final Map<String, String> COMPARISONS =
      Map.of("<=", "lte", ">=", "gte", "<", "lt", ">", "gt");

  /**
   * @param pieces what stands between the wildcards
   */
  private record Literal(List<String> pieces, boolean isQuoted) {
    boolean hasWildcard() {
      return pieces.size() > 1;
    }

    String text() {
      return String.join("*", pieces);
    }

    JsonNode value() {
      boolean isBoolean = !isQuoted && (text().equals("true") || text().equals("false"));
      return isBoolean ? BooleanNode.valueOf(text().equals("true")) : TextNode.valueOf(text());
    }

    ObjectNode asQueryString() {
      return Json.object()
          .put("query", pieces.stream().map(Dsl::escapeLucene).collect(Collectors.joining("*")));
    }
  }

  private final String text;
  private final DataView view;
  private final String zone;
  private int position;
  private int depth;

  /** The path of the nested documents around the position, with its dot. */
  private String prefix = "";

  private Kql(String text, DataView view, String zone) {
    this.text = text;
    this.view = view;
    this.zone = zone;
  }

  static ObjectNode parse(String text, DataView view, String zone) {
    if (text.length() > LONGEST) {
      throw new InputException(
          "a KQL query may have 200,000 characters, but this has " + text.length());
    }
    if (text.isBlank()) {
      return Dsl.matchAll();
    }
    Kql parser = new Kql(text, view, zone);
    ObjectNode query = parser.or(parser::expression);
    if (parser.skipSpace() < text.length()) {
      throw parser.expected("AND, OR or the end");
    }
    return query;
  }

  /** Whole queries and the values of one field are combined by the same rules. */
  private ObjectNode or(Supplier<ObjectNode> operand) {
    if (++depth > DEEPEST) {
      throw new InputException("a KQL query may have " + DEEPEST + " levels");
    }
    ObjectNode query = joined("or", () -> joined("and", () -> not(operand), Dsl::all), Dsl::any);
    depth--;
    return query;
  }

  private ObjectNode joined(
      String keyword, Supplier<ObjectNode> operand, Function<List<ObjectNode>, ObjectNode> join) {
    List<ObjectNode> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (takeKeyword(keyword));
    return operands.size() == 1 ? operands.get(0) : join.apply(operands);
  }

  private ObjectNode not(Supplier<ObjectNode> operand) {
    return takeKeyword("not") ? Dsl.not(grouped(operand)) : grouped(operand);
  }

  private ObjectNode grouped(Supplier<ObjectNode> operand) {
    return take("(") ? closedBy(")", or(operand)) : operand.get();
  }

  private ObjectNode closedBy(String bracket, ObjectNode query) {
    if (!take(bracket)) {
      throw expected("\"" + bracket + "\"");
    }
    return query;
  }

  private ObjectNode expression() {
    Literal first = literal();
    String field = prefix + first.text();
    for (String comparison : List.of("<=", ">=", "<", ">")) {
      if (take(comparison)) {
        Literal bound = literal();
        return forFields(
            field,
            each -> compare(each, requireNonNull(COMPARISONS.get(comparison)), comparison, bound));
      }
    }
    if (!take(":")) {
      return anywhere(first, Json.object());
    }
    return take("{") ? nested(field) : grouped(() -> is(field, literal()));
  }

  private ObjectNode nested(String path) {
    String outer = prefix;
    prefix = path + ".";
    ObjectNode query = closedBy("}", or(this::expression));
    prefix = outer;
    return Dsl.of("nested", Dsl.of("query", query).put("path", path).put("score_mode", "none"));
  }

  private ObjectNode is(String field, Literal value) {
    boolean isExists = value.hasWildcard() && value.text().equals("*");
    if (isExists && field.equals("*")) {
      return Dsl.matchAll();
    }
    return forFields(
        field,
        each -> {
          ObjectNode script = view.script(each);
          if (script != null) {
            return isExists ? Dsl.matchAll() : scripted(each, script, "==", value);
          }
          if (isExists) {
            return Dsl.exists(each);
          }
          if (value.hasWildcard() || each.contains("*")) {
            return anywhere(value, Dsl.of("fields", Json.array().add(each)));
          }
          if (view.typeOf(each).equals("date")) {
            return Dsl.range(
                each,
                Json.object()
                    .put("gte", value.text())
                    .put("lte", value.text())
                    .put("time_zone", zone));
          }
          return Dsl.of(value.isQuoted() ? "match_phrase" : "match", Dsl.of(each, value.value()));
        });
  }

  private static ObjectNode anywhere(Literal value, ObjectNode options) {
    return value.hasWildcard()
        ? Dsl.of("query_string", value.asQueryString().setAll(options))
        : Dsl.of(
            "multi_match",
            options
                .put("type", value.isQuoted() ? "phrase" : "best_fields")
                .put("query", value.text())
                .put("lenient", true));
  }

  private ObjectNode compare(String field, String bound, String operator, Literal value) {
    ObjectNode script = view.script(field);
    if (script != null) {
      return scripted(field, script, operator, value);
    }
    ObjectNode bounds = Json.object().put(bound, value.text());
    boolean isDate = view.typeOf(field).equals("date") || field.equals(view.timeField());
    return Dsl.range(field, isDate ? bounds.put("time_zone", zone) : bounds);
  }

  private ObjectNode scripted(String field, ObjectNode script, String operator, Literal value) {
    JsonNode number = ExportFile.parseOrMissing(value.text());
    return ScriptedFields.compare(
        script,
        operator,
        view.typeOf(field).equals("number") && number.isNumber() ? number : value.value());
  }

  /** A pattern stands for the view's fields. If the view lists none, the engine expands it. */
  private ObjectNode forFields(String field, Function<String, ObjectNode> query) {
    List<String> matching =
        field.contains("*")
            ? view.fields().keySet().stream()
                .filter(name -> !name.startsWith("_") && Wildcards.matches(field, name))
                .toList()
            : List.of();
    return Dsl.any((matching.isEmpty() ? List.of(field) : matching).stream().map(query).toList());
  }

  private Literal literal() {
    return take("\"") ? quoted() : unquoted();
  }

  private Literal quoted() {
    StringBuilder value = new StringBuilder();
    while (!text.startsWith("\"", position)) {
      if (position == text.length()) {
        throw expected("a closing quote");
      }
      if (!takeEscape("\\\"", value)) {
        value.append(text.charAt(position++));
      }
    }
    position++;
    return new Literal(List.of(value.toString()), true);
  }

  /** It may have spaces, and ends only at a special character or before a keyword. */
  private Literal unquoted() {
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    int start = position;
    while (position < text.length()) {
      char next = text.charAt(position);
      if (takeEscape(SPECIAL, piece)) {
        continue;
      }
      if (next == '\\'
          && Stream.of("or", "and", "not")
              .anyMatch(word -> text.regionMatches(true, position + 1, word, 0, word.length()))) {
        piece.append(text.charAt(position + 1));
        position += 2;
      } else if (next == '*') {
        pieces.add(piece.toString());
        piece.setLength(0);
        position++;
      } else if (Character.isWhitespace(next)) {
        int space = position;
        skipSpace();
        if (seesKeyword("or") || seesKeyword("and") || seesKeyword("not")) {
          break;
        }
        piece.append(text, space, position);
      } else if (SPECIAL.indexOf(next) >= 0) {
        break;
      } else {
        piece.append(text.charAt(position++));
      }
    }
    if (position == start) {
      throw expected("a field or a value");
    }
    pieces.add(piece.toString().stripTrailing());
    return new Literal(pieces, false);
  }

  private boolean takeEscape(String literally, StringBuilder value) {
    if (text.charAt(position) != '\\' || position + 1 == text.length()) {
      return false;
    }
    char escaped = text.charAt(position + 1);
    int space = "trn".indexOf(escaped);
    if (escaped == 'u'
        && position + 6 <= text.length()
        && text.substring(position + 2, position + 6).matches("\\p{XDigit}{4}")) {
      value.append((char) Integer.parseInt(text, position + 2, position + 6, 16));
      position += 4;
    } else if (space >= 0 || literally.indexOf(escaped) >= 0) {
      value.append(space >= 0 ? "\t\r\n".charAt(space) : escaped);
    } else {
      return false;
    }
    position += 2;
    return true;
  }

  private boolean takeKeyword(String keyword) {
    skipSpace();
    boolean found = seesKeyword(keyword);
    position += found ? keyword.length() : 0;
    return found;
  }

  private boolean seesKeyword(String keyword) {
    int end = position + keyword.length();
    return text.regionMatches(true, position, keyword, 0, keyword.length())
        && end < text.length()
        && (Character.isWhitespace(text.charAt(end)) || text.charAt(end) == '(');
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, skipSpace());
    position += found ? expected.length() : 0;
    return found;
  }

  private int skipSpace() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position;
  }

  private InputException expected(String what) {
    return new InputException(
        "expected %s at character %d of the KQL query %s"
            .formatted(what, position + 1, InputException.quote(text)));
  }
}
