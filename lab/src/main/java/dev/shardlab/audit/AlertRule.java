package dev.shardlab.audit;

import dev.shardlab.input.InputException;
import dev.shardlab.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An alert as {@code --alert} writes it, such as {@code latency.99 > 500}.
 *
 * @param subject an aggregation's name, path or label, or a panel's title
 */
public record AlertRule(String subject, Threshold threshold) {
  private static final Pattern WRITTEN = Pattern.compile("(.*?\\S)" + Threshold.PATTERN);

  public static AlertRule parse(String text) {
    Matcher written = WRITTEN.matcher(text);
    if (!written.matches()) {
      throw new InputException(
          "--alert takes a name, one of > >= < <=, and a number, as in 'latency.99 > 500', not "
              + InputException.quote(text));
    }
    return new AlertRule(
        written.group(1).strip(),
        new Threshold(written.group(2), Double.parseDouble(written.group(3))));
  }

  public InputException unmatched(Collection<String> names) {
    return new InputException(
        "--alert names ["
            + subject
            + "], but there is no such value. There is "
            + Words.some(names.stream().distinct().map(InputException::quote).toList()));
  }

  /**
   * What follows one of these names: the key of a metric's value, or nothing. Null if none fits.
   */
  @Nullable String keyAfter(List<String> names) {
    for (String name : names) {
      if (subject.regionMatches(true, 0, name, 0, name.length())) {
        String rest = subject.substring(name.length());
        if (rest.isEmpty() || rest.matches("\\.[\\w.]+|\\[[\\w.]+]| p[\\d.]+")) {
          return rest.replaceAll("^(\\.|\\[| )(p(?=\\d))?|]$", "");
        }
      }
    }
    return null;
  }
}
