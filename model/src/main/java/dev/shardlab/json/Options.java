package dev.shardlab.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object of a request, read option by option. Whatever the reader did not ask for is
 * refused, so no option can be ignored. As in the engines, a number or a flag may be quoted.
 */
public final class Options {
  /** What the engines call a bad option of most aggregations. */
  public static final String X_CONTENT = "x_content_parse_exception";

  /** What they call a bad option of most queries. */
  public static final String PARSING = "parsing_exception";

  public static final String ILLEGAL_ARGUMENT = "illegal_argument_exception";
  private static final int MAX_NAME_LENGTH = 64;

  private final String owner;
  private final String errorType;
  private final JsonNode object;
  private final List<String> known = new ArrayList<>();

  /** The options that were asked for and that the object has. */
  private final Set<String> read = new HashSet<>();

  private String unknownKeyType;

  private Options(String owner, String errorType, JsonNode object) {
    this.owner = owner;
    this.errorType = errorType;
    this.unknownKeyType = errorType;
    this.object = object;
  }

  /** Runs {@code reader} over the object, then refuses any option that it left unread. */
  public static <T> T read(
      String owner, String errorType, JsonNode object, Function<Options, T> reader) {
    Options options = new Options(owner, errorType, object);
    if (!object.isObject()) {
      throw options.error("must be an object, not " + abbreviate(object));
    }
    T value = reader.apply(options);
    options.refuseUnread();
    return value;
  }

  /** A "did you mean" for a misspelt name, or the empty string. */
  public static String suggestion(String misspelt, Collection<String> names) {
    if (misspelt.length() > MAX_NAME_LENGTH) {
      return "";
    }
    return IntStream.rangeClosed(1, misspelt.length() > 4 ? 2 : 1)
        .mapToObj(new LevenshteinAutomata(misspelt, true)::toAutomaton)
        .map(CharacterRunAutomaton::new)
        .flatMap(near -> names.stream().filter(near::run))
        .findFirst()
        .map(name -> " did you mean [" + name + "]?")
        .orElse("");
  }

  /** The option's value, or null if it is absent or JSON null. */
  public @Nullable JsonNode node(String name) {
    known.add(name);
    JsonNode value = object.get(name);
    if (value == null) {
      return null;
    }
    read.add(name);
    return value.isNull() ? null : value;
  }

  public boolean has(String name) {
    return node(name) != null;
  }

  public JsonNode required(String name) {
    JsonNode value = node(name);
    if (value == null) {
      throw missing("Required [" + name + "]");
    }
    return value;
  }

  /** The refusal of an absent option. It points at a key that may be a typo of that option. */
  public EngineException missing(String reason) {
    List<String> absent = known.stream().filter(name -> !object.has(name)).toList();
    String typo =
        unread().stream()
            .filter(name -> !suggestion(name, absent).isEmpty())
            .findFirst()
            .orElse(null);
    return typo == null
        ? EngineException.illegalArgument("[" + owner + "] " + reason)
        : unknown(typo);
  }

  /** Reads an option that is itself an object of options; null if it is absent. */
  public <T> @Nullable T object(String name, Function<Options, T> reader) {
    JsonNode value = node(name);
    return value == null ? null : parsing(() -> read(name, errorType, value, reader));
  }

  /**
   * Parses part of this object. Like the engines' ObjectParser, it gives a plain error the type
   * {@link #X_CONTENT}.
   */
  public <T> T parsing(Supplier<T> parser) {
    return renamesErrors() ? EngineException.renamingPlain(X_CONTENT, parser) : parser.get();
  }

  /** Whether the engines read this object with their ObjectParser. */
  public boolean renamesErrors() {
    return errorType.equals(X_CONTENT);
  }

  /** The elements of an array, a lone value as one element, or nothing if the option is absent. */
  public List<JsonNode> list(String name) {
    JsonNode value = node(name);
    if (value == null) {
      return List.of();
    }
    return value.isArray() ? value.valueStream().toList() : List.of(value);
  }

  public List<String> strings(String name) {
    return has(name) ? list(name).stream().map(value -> scalar(name, value)).toList() : List.of();
  }

  public @Nullable String string(String name) {
    JsonNode value = node(name);
    return value == null ? null : scalar(name, value);
  }

  public String string(String name, String fallback) {
    String value = string(name);
    return value == null ? fallback : value;
  }

  public String requiredString(String name) {
    return scalar(name, required(name));
  }

  public boolean flag(String name, boolean fallback) {
    String text = string(name);
    if (text == null) {
      return fallback;
    }
    return switch (text) {
      case "true" -> true;
      case "false" -> false;
      default -> throw unreadable(name, "true or false", ILLEGAL_ARGUMENT);
    };
  }

  public int integer(String name, int fallback) {
    long value = wholeNumber(name, fallback);
    if (value != (int) value) {
      throw invalid(name, "a 32-bit integer");
    }
    return (int) value;
  }

  /** A fraction is cut off, as the engines do. */
  public long wholeNumber(String name, long fallback) {
    JsonNode value = node(name);
    if (value == null) {
      return fallback;
    }
    if (value.isInt()) {
      return value.intValue();
    }
    String text = scalar(name, value);
    double rough = number(name, 0);
    if (!(Math.abs(rough) <= Long.MAX_VALUE * 1.0)) {
      throw invalid(name, "a 64-bit integer");
    }
    try {
      return Math.abs(rough) < 1 ? 0 : new BigDecimal(text).toBigInteger().longValueExact();
    } catch (ArithmeticException | NumberFormatException e) {
      throw invalid(name, "a 64-bit integer");
    }
  }

  public double number(String name, double fallback) {
    String text = string(name);
    try {
      return text == null ? fallback : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw unreadable(name, "a number", "number_format_exception");
    }
  }

  /** The constant that the option names, in any letter case. */
  public <E extends Enum<E>> E choice(String name, E fallback) {
    String text = string(name);
    if (text == null) {
      return fallback;
    }
    List<E> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    throw unreadable(
        name, "one of " + choices.toString().toLowerCase(Locale.ROOT), ILLEGAL_ARGUMENT);
  }

  /** Refuses, by name, options that a real engine has and Shardlab does not. */
  public void unsupported(String... names) {
    for (String name : names) {
      if (has(name)) {
        throw EngineException.unsupported("[" + name + "] in [" + owner + "]");
      }
    }
  }

  /** For an object in which the engines take any other key for the name of a plugged-in part. */
  public void mayNameAPlugIn() {
    unknownKeyType = "named_object_not_found_exception";
  }

  /** The keys that nothing has asked for so far, such as the field name of a geo query. */
  public List<String> unread() {
    List<String> names = new ArrayList<>();
    object.fieldNames().forEachRemaining(names::add);
    names.removeIf(read::contains);
    return names;
  }

  public EngineException error(String reason) {
    return EngineException.badRequest(errorType, "[" + owner + "] " + reason);
  }

  /**
   * The refusal of a value that could be read, which is an illegal argument unless it is renamed.
   */
  public EngineException rejection(String reason) {
    EngineException plain = EngineException.illegalArgument(reason);
    return renamesErrors() ? EngineException.badRequest(X_CONTENT, reason).causedBy(plain) : plain;
  }

  public EngineException invalid(String name, String expected) {
    return error(
        "failed to parse field [%s]: expected %s, found %s"
            .formatted(name, expected, abbreviate(object.path(name))));
  }

  /** The engines' hand-written parsers let Java's own error through. */
  private EngineException unreadable(String name, String expected, String plainType) {
    EngineException error = invalid(name, expected);
    return errorType.equals(PARSING)
        ? EngineException.badRequest(plainType, error.reason())
        : error;
  }

  private String scalar(String name, JsonNode value) {
    if (value.isContainerNode() || value.isNull()) {
      throw invalid(name, "a single value");
    }
    return value.asText();
  }

  private void refuseUnread() {
    if (read.size() < object.size()) {
      throw unknown(unread().get(0));
    }
  }

  private EngineException unknown(String name) {
    return EngineException.badRequest(
        unknownKeyType, "[" + owner + "] unknown field [" + name + "]" + suggestion(name, known));
  }

  private static String abbreviate(JsonNode value) {
    String text = value.toString();
    return text.length() <= 60 ? text : text.substring(0, 60) + "...";
  }
}
