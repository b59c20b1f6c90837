package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code convert}. */
final class ConvertProcessor {
  private static final List<String> TYPES =
      List.of("boolean", "integer", "long", "float", "double", "string", "ip", "auto");

  private ConvertProcessor() {}

  static IngestProcessor parse(ProcessorOptions options) {
    String field = options.string("field");
    String named = options.string("type");
    String type = named.toLowerCase(Locale.ROOT);
    if (!TYPES.contains(type)) {
      throw options.invalid("type", "type [" + named + "] not supported, cannot convert field.");
    }
    String target = options.string("target_field", field);
    boolean mayMiss = options.ignoresMissing();
    return document -> {
      Object value = document.get(field, Object.class, mayMiss);
      if (value instanceof List<?> list) {
        document.set(target, list.stream().map(element -> convert(element, type)).toList());
      } else if (value != null) {
        document.set(target, convert(value, type));
      } else if (!mayMiss) {
        throw EngineException.illegalArgument(
            "Field [" + field + "] is null, cannot be converted to type [" + type + "]");
      }
    };
  }

  private static @Nullable Object convert(@Nullable Object value, String type) {
    String text = String.valueOf(value);
    boolean hex = text.startsWith("0x") || text.startsWith("-0x");
    try {
      return switch (type) {
        case "boolean" -> toBoolean(text);
        case "integer" -> hex ? Integer.decode(text) : Integer.valueOf(text);
        case "long" -> hex ? Long.decode(text) : Long.valueOf(text);
        case "float" -> Float.valueOf(text);
        case "double" -> Double.valueOf(text);
        case "ip" -> checkedIp(text);
        case "auto" -> value instanceof String ? guess(text) : value;
        default -> text;
      };
    } catch (NumberFormatException e) {
      throw EngineException.illegalArgument("unable to convert [" + text + "] to " + type)
          .causedBy(EngineException.notANumber(text));
    }
  }

  private static boolean toBoolean(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw EngineException.illegalArgument(
          "[" + text + "] is not a boolean value, cannot convert to boolean");
    }
    return text.equalsIgnoreCase("true");
  }

  private static String checkedIp(String text) {
    try {
      var unused = IpAddresses.parse(text);
      return text;
    } catch (EngineException e) {
      throw EngineException.illegalArgument("[" + text + "] is not a valid ipv4/ipv6 address");
    }
  }

  private static @Nullable Object guess(String text) {
    for (String type : TYPES.subList(0, TYPES.indexOf("double"))) {
      try {
        return convert(text, type);
      } catch (EngineException e) {
        // The next type may fit.
      }
    }
    return text;
  }
}
