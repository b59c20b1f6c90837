package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Budget;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of regular expressions, which only ever read metered text. */
final class RegexMethods {
  private RegexMethods() {}

  static @Nullable Method<Pattern> ofPattern(String signature) {
    return switch (signature) {
      case "matcher/1" -> (pattern, arguments) -> pattern.matcher(subject(arguments));
      case "split/1" -> (pattern, arguments) -> Arrays.asList(pattern.split(subject(arguments), 0));
      case "split/2" ->
          (pattern, arguments) ->
              Arrays.asList(pattern.split(subject(arguments), arguments.integer(1)));
      case "pattern/0" -> (pattern, arguments) -> pattern.pattern();
      default -> null;
    };
  }

  static @Nullable Method<Matcher> ofMatcher(String signature) {
    return switch (signature) {
      case "find/0" -> (matcher, arguments) -> matcher.find();
      case "matches/0" -> (matcher, arguments) -> matcher.matches();
      case "lookingAt/0" -> (matcher, arguments) -> matcher.lookingAt();
      case "group/0" -> (matcher, arguments) -> matcher.group();
      case "group/1" -> (matcher, arguments) -> matcher.group(arguments.integer(0));
      case "namedGroup/1" -> (matcher, arguments) -> matcher.group(arguments.string(0));
      case "groupCount/0" -> (matcher, arguments) -> matcher.groupCount();
      case "start/0" -> (matcher, arguments) -> matcher.start();
      case "end/0" -> (matcher, arguments) -> matcher.end();
      case "replaceAll/1" ->
          (matcher, arguments) ->
              replace(matcher, () -> arguments.string(0), Integer.MAX_VALUE, arguments.budget());
      case "replaceFirst/1" ->
          (matcher, arguments) ->
              replace(matcher, () -> arguments.string(0), 1, arguments.budget());
      default -> null;
    };
  }

  /** {@code text.replaceAll(pattern, match -> ...)}. */
  static String replace(String text, Arguments arguments, int times) {
    Budget budget = arguments.budget();
    Matcher matcher = arguments.as(0, Pattern.class).matcher(budget.metered(text));
    return replace(
        matcher,
        () -> Matcher.quoteReplacement(budget.text(arguments.lambda(1).apply(matcher))),
        times,
        budget);
  }

  private static String replace(
      Matcher matcher, Supplier<String> replacement, int times, Budget budget) {
    StringBuilder result = new StringBuilder();
    matcher.reset();
    for (int done = 0; done < times && matcher.find(); done++) {
      matcher.appendReplacement(result, budget.weigh(replacement.get()));
      budget.requireSize(result.length());
    }
    return matcher.appendTail(result).toString();
  }

  private static CharSequence subject(Arguments arguments) {
    return arguments.budget().metered(arguments.string(0));
  }
}
