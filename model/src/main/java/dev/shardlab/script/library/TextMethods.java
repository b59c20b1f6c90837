package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Budget;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The methods of strings and string builders. */
final class TextMethods {
  /** Roughly how many characters a search compares in the time of one unit of work. */
  private static final int COMPARISONS_PER_UNIT = 32;

  private TextMethods() {}

  static @Nullable Method<String> ofString(String signature) {
    return switch (signature) {
      case "length/0" -> (text, arguments) -> text.length();
      case "isEmpty/0" -> (text, arguments) -> text.isEmpty();
      case "charAt/1" -> (text, arguments) -> text.charAt(arguments.integer(0));
      case "codePointAt/1" -> (text, arguments) -> text.codePointAt(arguments.integer(0));
      case "startsWith/1" -> (text, arguments) -> text.startsWith(arguments.string(0));
      case "startsWith/2" ->
          (text, arguments) -> text.startsWith(arguments.string(0), arguments.integer(1));
      case "endsWith/1" -> (text, arguments) -> text.endsWith(arguments.string(0));
      case "equalsIgnoreCase/1" ->
          (text, arguments) ->
              arguments.get(0) != null && text.equalsIgnoreCase(arguments.string(0));
      case "compareToIgnoreCase/1" ->
          (text, arguments) -> text.compareToIgnoreCase(arguments.string(0));
      case "substring/1" ->
          (text, arguments) -> arguments.budget().weigh(text.substring(arguments.integer(0)));
      case "substring/2", "subSequence/2" ->
          (text, arguments) ->
              arguments.budget().weigh(text.substring(arguments.integer(0), arguments.integer(1)));
      case "contains/1" -> (text, arguments) -> text.contains(sought(text, arguments));
      case "indexOf/1" -> (text, arguments) -> text.indexOf(sought(text, arguments));
      case "indexOf/2" ->
          (text, arguments) -> text.indexOf(sought(text, arguments), arguments.integer(1));
      case "lastIndexOf/1" -> (text, arguments) -> text.lastIndexOf(sought(text, arguments));
      case "lastIndexOf/2" ->
          (text, arguments) -> text.lastIndexOf(sought(text, arguments), arguments.integer(1));
      default -> paid(copying(signature));
    };
  }

  static @Nullable Method<StringBuilder> ofBuilder(String signature) {
    return switch (signature) {
      case "append/1" ->
          (text, arguments) -> text.append(fitting(text, arguments.get(0), arguments));
      case "insert/2" ->
          (text, arguments) ->
              arguments
                  .budget()
                  .weigh(text)
                  .insert(arguments.integer(0), fitting(text, arguments.get(1), arguments));
      case "length/0" -> (text, arguments) -> text.length();
      case "charAt/1" -> (text, arguments) -> text.charAt(arguments.integer(0));
      case "reverse/0" -> (text, arguments) -> arguments.budget().weigh(text).reverse();
      default -> null;
    };
  }

  static String join(String separator, Collection<?> parts, Budget budget) {
    budget.allocate((long) separator.length() * parts.size());
    return parts.stream().map(budget::text).collect(Collectors.joining(separator));
  }

  private static @Nullable Method<String> copying(String signature) {
    return switch (signature) {
      case "toLowerCase/0" -> (text, arguments) -> text.toLowerCase(Locale.ROOT);
      case "toLowerCase/1" -> (text, arguments) -> text.toLowerCase(arguments.as(0, Locale.class));
      case "toUpperCase/0" -> (text, arguments) -> text.toUpperCase(Locale.ROOT);
      case "toUpperCase/1" -> (text, arguments) -> text.toUpperCase(arguments.as(0, Locale.class));
      case "trim/0" -> (text, arguments) -> text.trim();
      case "concat/1" -> (text, arguments) -> text + fitting(text, arguments.string(0), arguments);
      case "replace/2" -> TextMethods::replace;
      case "replaceAll/2" ->
          (text, arguments) -> RegexMethods.replace(text, arguments, Integer.MAX_VALUE);
      case "replaceFirst/2" -> (text, arguments) -> RegexMethods.replace(text, arguments, 1);
      case "splitOnToken/1" -> (text, arguments) -> split(text, arguments, -1);
      case "splitOnToken/2" -> (text, arguments) -> split(text, arguments, arguments.integer(1));
      case "toCharArray/0" ->
          (text, arguments) ->
              Arrays.asList(text.chars().mapToObj(character -> (char) character).toArray());
      case "encodeBase64/0" ->
          (text, arguments) ->
              Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
      case "decodeBase64/0" ->
          (text, arguments) -> new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
      default -> null;
    };
  }

  private static @Nullable Method<String> paid(@Nullable Method<String> method) {
    return method == null
        ? null
        : (text, arguments) ->
            arguments.budget().weighOrNull(method.call(arguments.budget().weigh(text), arguments));
  }

  /** The first argument, once a search of the text for it is paid for at its worst. */
  private static String sought(String text, Arguments arguments) {
    String part = arguments.string(0);
    arguments
        .budget()
        .spend(
            (long) text.length() * Math.min(part.length(), text.length()) / COMPARISONS_PER_UNIT);
    return part;
  }

  private static String fitting(CharSequence text, @Nullable Object addition, Arguments arguments) {
    String added = String.valueOf(addition);
    arguments.budget().requireSize((long) text.length() + added.length());
    return added;
  }

  private static String replace(String text, Arguments arguments) {
    String part = arguments.string(0);
    long places = part.isEmpty() ? text.length() + 1L : split(text, arguments, -1).size() - 1L;
    arguments
        .budget()
        .requireSize(text.length() + places * (arguments.string(1).length() - part.length()));
    return text.replace(part, arguments.string(1));
  }

  private static List<String> split(String text, Arguments arguments, int limit) {
    String token = sought(text, arguments);
    return token.isEmpty()
        ? List.of(text)
        : Arrays.asList(text.split(Pattern.quote(token), limit > 0 ? limit : -1));
  }
}
