package dev.shardlab.dashboard.formula;

import static java.util.Objects.requireNonNull;

import dev.shardlab.dashboard.formula.FormulaSyntax.Call;
import dev.shardlab.dashboard.formula.FormulaSyntax.Name;
import dev.shardlab.dashboard.formula.FormulaSyntax.Numeral;
import dev.shardlab.input.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the formulas of Lens and the math of TSVB. */
public final class FormulaParser {
  static final int LONGEST = 10_000;
  static final int DEEPEST = 100;

  /** Each operator nests what is left of it, so this bounds the depth of the tree. */
  static final int MOST_OPERATORS = 500;

  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?+(?![\\p{L}_@.])");

  /** A field's name may hold a hyphen, so a subtraction after a name needs a space. */
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\d_@.\\[\\]][\\p{L}\\d_@.\\[\\]-]*+");

  private static final Pattern NAMED = Pattern.compile("([a-zA-Z_]++)\\s*+=(?!=)");

  /** From the loosest to the tightest. */
  private static final List<Pattern> OPERATORS =
      List.of(Pattern.compile("[<>]=?|=="), Pattern.compile("[-+]"), Pattern.compile("[*/]"));

  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "<",
          "lt",
          "<=",
          "lte",
          ">",
          "gt",
          ">=",
          "gte",
          "==",
          "eq",
          "+",
          "add",
          "-",
          "subtract",
          "*",
          "multiply",
          "/",
          "divide");

  private final String text;
  private int position;
  private int depth;
  private int operators;

  private FormulaParser(String text) {
    this.text = text;
  }

  public static FormulaSyntax parse(String text) {
    if (text.length() > LONGEST) {
      throw new InputException(
          "a formula may have 10,000 characters, but this has " + text.length());
    }
    FormulaParser parser = new FormulaParser(text);
    FormulaSyntax formula = parser.operation(0);
    if (parser.skipSpace() < text.length()) {
      throw parser.expected("an operator");
    }
    return formula;
  }

  private FormulaSyntax operation(int level) {
    if (level == OPERATORS.size()) {
      return operand();
    }
    FormulaSyntax left = operation(level + 1);
    for (MatchResult operator; (operator = take(OPERATORS.get(level))) != null; ) {
      if (++operators > MOST_OPERATORS) {
        throw new InputException("a formula may have " + MOST_OPERATORS + " operators");
      }
      left =
          new Call(
              requireNonNull(FUNCTIONS.get(operator.group())),
              List.of(left, operation(level + 1)),
              Map.of());
    }
    return left;
  }

  private FormulaSyntax operand() {
    if (++depth > DEEPEST) {
      throw new InputException("a formula may have " + DEEPEST + " levels");
    }
    FormulaSyntax operand;
    if (take('-')) {
      FormulaSyntax negated = operand();
      operand =
          negated instanceof Numeral numeral
              ? new Numeral(-numeral.value())
              : new Call("multiply", List.of(new Numeral(-1), negated), Map.of());
    } else if (take('(')) {
      operand = operation(0);
      require(')');
    } else {
      MatchResult number = take(NUMBER);
      if (number != null) {
        operand = new Numeral(Double.parseDouble(number.group()));
      } else {
        String name = name();
        operand = take('(') ? call(name) : new Name(name);
      }
    }
    depth--;
    return operand;
  }

  private Call call(String function) {
    List<FormulaSyntax> arguments = new ArrayList<>();
    Map<String, String> named = new LinkedHashMap<>();
    while (!take(')')) {
      MatchResult key = take(NAMED);
      if (key != null) {
        named.put(key.group(1), take('-') ? "-" + name() : name());
      } else {
        arguments.add(operation(0));
      }
      if (!take(',')) {
        require(')');
        break;
      }
    }
    return new Call(function, arguments, named);
  }

  private String name() {
    if (take('\'') || take('"')) {
      return quoted(text.charAt(position - 1));
    }
    MatchResult name = take(NAME);
    if (name == null) {
      throw expected("a number, a name or a bracket");
    }
    return name.group();
  }

  /** Only the quote itself is unescaped, since the text may be a query with escapes of its own. */
  private String quoted(char quote) {
    StringBuilder value = new StringBuilder();
    for (; position < text.length(); position++) {
      if (text.charAt(position) == quote) {
        position++;
        return value.toString();
      }
      position += text.startsWith("\\" + quote, position) ? 1 : 0;
      value.append(text.charAt(position));
    }
    throw expected("a closing quote");
  }

  private @Nullable MatchResult take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(skipSpace(), text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher;
  }

  private boolean take(char expected) {
    boolean found = skipSpace() < text.length() && text.charAt(position) == expected;
    position += found ? 1 : 0;
    return found;
  }

  private void require(char expected) {
    if (!take(expected)) {
      throw expected("\"" + expected + "\"");
    }
  }

  private int skipSpace() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position;
  }

  private InputException expected(String what) {
    return new InputException(
        "expected %s at character %d of the formula %s"
            .formatted(what, position + 1, InputException.quote(text)));
  }
}
