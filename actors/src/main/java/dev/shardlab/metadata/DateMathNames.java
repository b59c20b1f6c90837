package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.DateMath;
import dev.shardlab.time.Zones;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Index names with dates in them, such as <code>&lt;logs-{now/M{yyyy.MM|+01:00}}&gt;</code>. */
public final class DateMathNames {
  private static final String DEFAULT_FORMAT = "uuuu.MM.dd";

  /** An escaped character, a date with its optional format and zone, or a stray brace. */
  private static final Pattern PART =
      Pattern.compile("\\\\(.)|\\{([^{}]*+)(?:\\{([^{}|]++)(?:\\|([^{}]*+))?})?}|[{}]");

  private DateMathNames() {}

  /** The name as of now, which is the name itself unless that is in angle brackets. */
  public static String resolve(String name, InstantSource clock) {
    if (!name.endsWith(">")) {
      return name;
    }
    if (name.startsWith("-<")) {
      return "-" + resolve(name.substring(1), clock);
    }
    if (!name.startsWith("<")) {
      return name;
    }
    long nowMillis = clock.millis();
    return PART.matcher(name.substring(1, name.length() - 1))
        .replaceAll(part -> Matcher.quoteReplacement(text(part, name, nowMillis)));
  }

  private static String text(MatchResult part, String name, long nowMillis) {
    if (part.group(1) != null) {
      return part.group(1);
    }
    if (part.group(2) == null) {
      throw EngineException.badRequest(
          "parse_exception",
          "invalid dynamic name expression [%s]. The brace at position [%d] must start {now/d} or {now/d{format|zone}}, or be escaped"
              .formatted(name, part.start() + 1));
    }
    DateFormat format = DateFormat.of(part.group(3) == null ? DEFAULT_FORMAT : part.group(3));
    ZoneId zone = part.group(4) == null ? ZoneOffset.UTC : Zones.parse(part.group(4));
    return format.print(DateMath.parse(part.group(2), format, () -> nowMillis, false, zone), zone);
  }
}
