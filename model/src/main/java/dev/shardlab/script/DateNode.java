package dev.shardlab.script;

import dev.shardlab.script.runtime.ScriptNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A date field's value. The parts that need no calendar come straight from its milliseconds. */
record DateNode(ScriptDocValues values) implements ScriptNode {
  private static final long MILLIS_PER_MINUTE = 60_000;
  private static final long MILLIS_PER_HOUR = 60 * MILLIS_PER_MINUTE;

  @Override
  public Object get() {
    return values.get(0);
  }

  @Override
  public @Nullable ScriptNode select(String key) {
    return key.isEmpty()
        ? null
        : call("get" + Character.toUpperCase(key.charAt(0)) + key.substring(1));
  }

  @Override
  public @Nullable ScriptNode call(String method) {
    return switch (method) {
      case "getMillis" -> values.hasJodaGetters() ? millis() : null;
      case "getHour" -> new DocValueNodes.ClockPart(values, MILLIS_PER_HOUR, 24);
      case "getMinute" -> new DocValueNodes.ClockPart(values, MILLIS_PER_MINUTE, 60);
      case "toInstant" -> instant();
      default -> null;
    };
  }

  private ScriptNode.OfLong millis() {
    return new DocValueNodes.LongValue(values);
  }

  private ScriptNode instant() {
    return new ScriptNode() {
      @Override
      public Object get() {
        return Instant.ofEpochMilli(values.stored(0));
      }

      @Override
      public @Nullable ScriptNode call(String method) {
        return method.equals("toEpochMilli") ? millis() : null;
      }
    };
  }
}
