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
      case "length/0" -> (text, args) -> text.length();
      case "isEmpty/0" -> (text, args) -> text.isEmpty();
      case "charAt/1" -> (text, args) -> text.charAt(args.integer(0));
      case "codePointAt/1" -> (text, args) -> text.codePointAt(args.integer(0));
      case "startsWith/1" -> (text, args) -> text.startsWith(args.string(0));
      case "startsWith/2" -> (text, args) -> text.startsWith(args.string(0), args.integer(1));
      case "endsWith/1" -> (text, args) -> text.endsWith(args.string(0));
      case "equalsIgnoreCase/1" ->
          (text, args) -> args.get(0) != null && text.equalsIgnoreCase(args.string(0));
      case "compareToIgnoreCase/1" -> (text, args) -> text.compareToIgnoreCase(args.string(0));
      case "substring/1" -> (text, args) -> args.charge(text.substring(args.integer(0)));
      case "substring/2", "subSequence/2" ->
          (text, args) -> args.charge(text.substring(args.integer(0), args.integer(1)));
      case "contains/1" -> (text, args) -> text.contains(searchTerm(text, args));
      case "indexOf/1" -> (text, args) -> text.indexOf(searchTerm(text, args));
      case "indexOf/2" -> (text, args) -> text.indexOf(searchTerm(text, args), args.integer(1));
      case "lastIndexOf/1" -> (text, args) -> text.lastIndexOf(searchTerm(text, args));
      case "lastIndexOf/2" ->
          (text, args) -> text.lastIndexOf(searchTerm(text, args), args.integer(1));
      default -> charged(copying(signature));
    };
  }

  static @Nullable Method<StringBuilder> ofBuilder(String signature) {
    return switch (signature) {
      case "append/1" -> (text, args) -> text.append(checkedAddition(text, args.get(0), args));
      case "insert/2" ->
          (text, args) ->
              args.charge(text).insert(args.integer(0), checkedAddition(text, args.get(1), args));
      case "length/0" -> (text, args) -> text.length();
      case "charAt/1" -> (text, args) -> text.charAt(args.integer(0));
      case "reverse/0" -> (text, args) -> args.charge(text).reverse();
      default -> null;
    };
  }

  static String join(String separator, Collection<?> parts, Budget budget) {
    budget.allocate((long) separator.length() * parts.size());
    return parts.stream().map(budget::text).collect(Collectors.joining(separator));
  }

  private static @Nullable Method<String> copying(String signature) {
    return switch (signature) {
      case "toLowerCase/0" -> (text, args) -> text.toLowerCase(Locale.ROOT);
      case "toLowerCase/1" -> (text, args) -> text.toLowerCase(args.as(0, Locale.class));
      case "toUpperCase/0" -> (text, args) -> text.toUpperCase(Locale.ROOT);
      case "toUpperCase/1" -> (text, args) -> text.toUpperCase(args.as(0, Locale.class));
      case "trim/0" -> (text, args) -> text.trim();
      case "concat/1" -> (text, args) -> text + checkedAddition(text, args.string(0), args);
      case "replace/2" -> TextMethods::replace;
      case "replaceAll/2" -> (text, args) -> RegexMethods.replace(text, args, Integer.MAX_VALUE);
      case "replaceFirst/2" -> (text, args) -> RegexMethods.replace(text, args, 1);
      case "splitOnToken/1" -> (text, args) -> split(text, args, -1);
      case "splitOnToken/2" -> (text, args) -> split(text, args, args.integer(1));
      case "toCharArray/0" ->
          (text, args) ->
              Arrays.asList(text.chars().mapToObj(character -> (char) character).toArray());
      case "encodeBase64/0" ->
          (text, args) -> Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
      case "decodeBase64/0" ->
          (text, args) -> new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
      default -> null;
    };
  }

  private static @Nullable Method<String> charged(@Nullable Method<String> method) {
    return method == null
        ? null
        : (text, args) -> args.budget().chargeOrNull(method.call(args.charge(text), args));
  }

  /** The first argument. Charges the worst case of searching the text for it. */
  private static String searchTerm(String text, Arguments args) {
    String part = args.string(0);
    args.budget()
        .spend(
            (long) text.length() * Math.min(part.length(), text.length()) / COMPARISONS_PER_UNIT);
    return part;
  }

  private static String checkedAddition(
      CharSequence text, @Nullable Object addition, Arguments args) {
    String added = String.valueOf(addition);
    args.budget().requireSize((long) text.length() + added.length());
    return added;
  }

  private static String replace(String text, Arguments args) {
    String part = args.string(0);
    long places = part.isEmpty() ? text.length() + 1L : split(text, args, -1).size() - 1L;
    args.budget().requireSize(text.length() + places * (args.string(1).length() - part.length()));
    return text.replace(part, args.string(1));
  }

  private static List<String> split(String text, Arguments args, int limit) {
    String token = searchTerm(text, args);
    return token.isEmpty()
        ? List.of(text)
        : Arrays.asList(text.split(Pattern.quote(token), limit > 0 ? limit : -1));
  }
}
