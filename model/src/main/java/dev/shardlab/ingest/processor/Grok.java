package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Grok patterns, which are in Ruby's dialect, translated into one of Java's regular expressions.
 */
final class Grok {
  private static final int MAX_LENGTH = 200_000;
  private static final int MAX_DEPTH = 100;
  private static final int MAX_COMPILED = 64;
  private static final Map<Source, Grok> COMPILED = new ConcurrentHashMap<>();

  /** What has to be translated, and escapes, which hide the character after them. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "%\\{(?<pattern>\\w++)(?::(?<field>[\\w@\\[\\].:-]++))?}"
              + "|\\(\\?<(?<group>[\\w@\\[\\].:-]++)>"
              + "|\\[:(?<posix>[a-z]++):]"
              + "|\\(\\?(?<flags>[imx-]++)(?=[:)])"
              + "|\\\\[pPx]\\{\\w++}|\\\\.|\\{(?!\\d++,?\\d*+})",
          Pattern.DOTALL);

  /**
   * @param pattern the place of the one that matched
   */
  record Result(int pattern, Map<String, Object> captures) {}

  private record Source(List<String> patterns, Map<String, String> definitions) {}

  private record Capture(String group, String field, String type) {}

  private static final class BuiltIn {
    static final Map<String, String> PATTERNS = load();

    private static Map<String, String> load() {
      try (InputStream file =
          Objects.requireNonNull(Grok.class.getResourceAsStream("grok-patterns.txt"))) {
        return new String(file.readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .map(line -> line.split(" ", 2))
            .collect(Collectors.toUnmodifiableMap(parts -> parts[0], parts -> parts[1]));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final Map<String, String> definitions;
  private final List<Capture> captures = new ArrayList<>();
  private final int alternatives;
  private final Pattern regex;

  /**
   * Cheap to call again, as each request does. Throws {@link IllegalArgumentException} for a bad
   * pattern.
   */
  static Grok of(List<String> patterns, Map<String, String> definitions) {
    if (COMPILED.size() > MAX_COMPILED) {
      COMPILED.clear();
    }
    return COMPILED.computeIfAbsent(
        new Source(patterns, definitions), source -> new Grok(patterns, definitions));
  }

  private Grok(List<String> patterns, Map<String, String> definitions) {
    this.definitions = definitions;
    alternatives = patterns.size();
    StringBuilder java = new StringBuilder();
    for (int place = 0; place < alternatives; place++) {
      java.append(place == 0 ? "" : "|").append("(?<p").append(place).append('>');
      translate(patterns.get(place), new ArrayList<>(), java);
      java.append(')');
    }
    try {
      regex = Pattern.compile(java.toString(), Pattern.MULTILINE | Pattern.UNIX_LINES);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(e.getDescription(), e);
    }
  }

  Optional<Result> match(CharSequence text) {
    Matcher matcher = regex.matcher(text);
    if (!matcher.find()) {
      return Optional.empty();
    }
    Map<String, Object> found = new LinkedHashMap<>();
    for (Capture capture : captures) {
      String value = group(matcher, capture.group);
      if (value != null && !found.containsKey(capture.field)) {
        found.put(capture.field, convert(value, capture.type));
      }
    }
    int matched =
        IntStream.range(0, alternatives)
            .filter(place -> group(matcher, "p" + place) != null)
            .findFirst()
            .orElse(0);
    return Optional.of(new Result(matched, found));
  }

  /** What looked like a group may have stood in a character class or a comment. */
  private static @Nullable String group(Matcher matcher, String name) {
    try {
      return matcher.group(name);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private void translate(String pattern, List<String> within, StringBuilder java) {
    Matcher token = TOKEN.matcher(pattern);
    int copied = 0;
    while (token.find()) {
      java.append(pattern, copied, token.start());
      copied = token.end();
      if (token.group("pattern") != null) {
        java.append(token.group("field") == null ? "(?:" : open(token.group("field")));
        expand(token.group("pattern"), within, java);
        java.append(')');
      } else {
        java.append(token.group("group") != null ? open(token.group("group")) : inJava(token));
      }
    }
    java.append(pattern, copied, pattern.length());
    if (java.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("It expands to more than [" + MAX_LENGTH + "] characters");
    }
  }

  private static String inJava(Matcher token) {
    String posix = token.group("posix");
    if (posix != null) {
      return posix.equals("word") ? "\\w" : "\\p{Is" + posix + "}";
    }
    if (token.group("flags") != null) {
      return token.group().replace('m', 's');
    }
    return switch (token.group()) {
      case "\\h" -> "[0-9a-fA-F]";
      case "{" -> "\\{";
      default -> token.group();
    };
  }

  private void expand(String name, List<String> within, StringBuilder java) {
    String definition = definitions.getOrDefault(name, BuiltIn.PATTERNS.get(name));
    if (definition == null) {
      throw new IllegalArgumentException(
          "Unable to find pattern ["
              + name
              + "] in Grok's pattern dictionary. Shardlab has the general patterns, and none for products such as HAProxy");
    }
    if (within.contains(name)) {
      throw new IllegalArgumentException("circular reference in pattern [" + name + "]");
    }
    if (within.size() == MAX_DEPTH) {
      throw new IllegalArgumentException(
          "Patterns refer to each other more than [" + MAX_DEPTH + "] levels deep");
    }
    within.add(name);
    translate(definition, within, java);
    within.remove(within.size() - 1);
  }

  /** Java allows only letters and digits in the name of a group. */
  private String open(String fieldAndType) {
    String[] parts = fieldAndType.split(":", -1);
    String group = "g" + captures.size();
    captures.add(new Capture(group, parts[0], parts.length > 1 ? parts[1] : "string"));
    return "(?<" + group + ">";
  }

  private static Object convert(String text, String type) {
    try {
      return switch (type) {
        case "int" -> Integer.valueOf(text);
        case "long" -> Long.valueOf(text);
        case "float" -> Float.valueOf(text);
        case "double" -> Double.valueOf(text);
        case "boolean" -> Boolean.valueOf(text);
        default -> text;
      };
    } catch (NumberFormatException e) {
      throw EngineException.notANumber(text);
    }
  }
}
