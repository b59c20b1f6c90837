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
      case "matcher/1" -> (pattern, args) -> pattern.matcher(subject(args));
      case "split/1" -> (pattern, args) -> Arrays.asList(pattern.split(subject(args), 0));
      case "split/2" ->
          (pattern, args) -> Arrays.asList(pattern.split(subject(args), args.integer(1)));
      case "pattern/0" -> (pattern, args) -> pattern.pattern();
      default -> null;
    };
  }

  static @Nullable Method<Matcher> ofMatcher(String signature) {
    return switch (signature) {
      case "find/0" -> (matcher, args) -> matcher.find();
      case "matches/0" -> (matcher, args) -> matcher.matches();
      case "lookingAt/0" -> (matcher, args) -> matcher.lookingAt();
      case "group/0" -> (matcher, args) -> matcher.group();
      case "group/1" -> (matcher, args) -> matcher.group(args.integer(0));
      case "namedGroup/1" -> (matcher, args) -> matcher.group(args.string(0));
      case "groupCount/0" -> (matcher, args) -> matcher.groupCount();
      case "start/0" -> (matcher, args) -> matcher.start();
      case "end/0" -> (matcher, args) -> matcher.end();
      case "replaceAll/1" ->
          (matcher, args) ->
              replace(matcher, () -> args.string(0), Integer.MAX_VALUE, args.budget());
      case "replaceFirst/1" ->
          (matcher, args) -> replace(matcher, () -> args.string(0), 1, args.budget());
      default -> null;
    };
  }

  /** {@code text.replaceAll(pattern, match -> ...)}. */
  static String replace(String text, Arguments args, int times) {
    Budget budget = args.budget();
    Matcher matcher = args.as(0, Pattern.class).matcher(budget.metered(text));
    return replace(
        matcher,
        () -> Matcher.quoteReplacement(budget.text(args.lambda(1).apply(matcher))),
        times,
        budget);
  }

  private static String replace(
      Matcher matcher, Supplier<String> replacement, int times, Budget budget) {
    StringBuilder result = new StringBuilder();
    matcher.reset();
    for (int done = 0; done < times && matcher.find(); done++) {
      matcher.appendReplacement(result, budget.charge(replacement.get()));
      budget.requireSize(result.length());
    }
    return matcher.appendTail(result).toString();
  }

  private static CharSequence subject(Arguments args) {
    return args.budget().metered(args.string(0));
  }
}
