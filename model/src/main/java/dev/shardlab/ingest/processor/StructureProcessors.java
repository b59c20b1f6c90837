package dev.shardlab.ingest.processor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The processors that make, order or flatten lists and objects. */
final class StructureProcessors {
  private StructureProcessors() {}

  static IngestProcessor split(ProcessorOptions options) {
    SourceField field = SourceField.parse(options, "split.");
    Pattern separator = options.regex("separator", options.string("separator"));
    int limit = options.flag("preserve_trailing", false) ? -1 : 0;
    String target = options.string("target_field", field.path());
    return field.reading(
        String.class,
        (document, text) ->
            document.set(
                target,
                document
                    .budget()
                    .matching(text, metered -> List.of(separator.split(metered, limit)))));
  }

  static IngestProcessor join(ProcessorOptions options) {
    SourceField field = new SourceField(options.string("field"), false, "join.");
    String separator = options.string("separator");
    String target = options.string("target_field", field.path());
    return field.reading(
        List.class,
        (document, value) -> {
          List<?> list = value;
          document.budget().grow((long) list.size() * separator.length());
          document.set(
              target, list.stream().map(String::valueOf).collect(Collectors.joining(separator)));
        });
  }

  static IngestProcessor sort(ProcessorOptions options) {
    SourceField field = new SourceField(options.string("field"), false, "sort.");
    String order = options.string("order", "asc");
    if (!order.equals("asc") && !order.equals("desc")) {
      throw options.invalid(
          "order", "Sort direction [" + order + "] not recognized. Valid values are: [asc, desc]");
    }
    String target = options.string("target_field", field.path());
    Comparator<Object> ascending = StructureProcessors::compare;
    return field.reading(
        List.class,
        (document, value) -> {
          List<?> list = value;
          document.set(
              target,
              list.stream()
                  .sorted(order.equals("asc") ? ascending : ascending.reversed())
                  .toList());
        });
  }

  @SuppressWarnings("unchecked") // Both are of one class.
  private static int compare(@Nullable Object first, @Nullable Object second) {
    if (!(first instanceof Comparable) || second == null || first.getClass() != second.getClass()) {
      throw new EngineException(
          400,
          "class_cast_exception",
          "cannot sort [" + first + "] and [" + second + "], which are not values of one type");
    }
    return ((Comparable<Object>) first).compareTo(second);
  }

  static IngestProcessor json(ProcessorOptions options) {
    String field = options.string("field");
    String target = options.optionalString("target_field");
    boolean toRoot = options.flag("add_to_root", false);
    if (toRoot && target != null) {
      throw options.invalid(
          "target_field", "Cannot set a target field while also setting `add_to_root` to true");
    }
    boolean elastic = options.engineHas(IngestTraits.ELASTIC_OPTIONS);
    if (elastic) {
      options.unsupported("allow_duplicate_keys", "false");
      options.unsupported("strict_json_parsing", "true");
    }
    String strategy =
        elastic ? options.string("add_to_root_conflict_strategy", "replace") : "replace";
    if (!strategy.equals("replace") && !strategy.equals("merge")) {
      throw options.invalid(
          "add_to_root_conflict_strategy",
          "conflict strategy [" + strategy + "] not supported, cannot convert field.");
    }
    return document -> {
      Object value = JavaValues.of(parse(String.valueOf(document.get(field))));
      if (!toRoot) {
        document.set(target == null ? field : target, value);
      } else if (document.budget().copy(value) instanceof Map<?, ?> map) {
        putAll(document.fields(), map, strategy.equals("merge"));
      } else {
        throw EngineException.illegalArgument("cannot add non-map fields to root of document");
      }
    };
  }

  private static JsonNode parse(String text) {
    try {
      return Json.parse(text);
    } catch (EngineException e) {
      throw EngineException.illegalArgument(e.reason()).causedBy(e);
    }
  }

  private static void putAll(Map<?, ?> target, Map<?, ?> added, boolean merges) {
    added.forEach(
        (key, value) -> {
          if (merges
              && target.get(key) instanceof Map<?, ?> old
              && value instanceof Map<?, ?> inner) {
            putAll(old, inner, true);
          } else {
            IngestDocument.asMap(target).put(String.valueOf(key), value);
          }
        });
  }

  static IngestProcessor dotExpander(ProcessorOptions options) {
    String field = options.string("field");
    boolean all = field.equals("*") && options.engineHas(IngestTraits.ELASTIC_OPTIONS);
    if (!all && !field.contains(".")) {
      throw options.invalid("field", "field does not contain a dot");
    }
    if (field.startsWith(".") || field.endsWith(".")) {
      throw options.invalid("field", "Field can't start or end with a dot");
    }
    if (field.contains("..")) {
      throw options.invalid("field", "No space between dots");
    }
    String path = options.optionalString("path");
    boolean overrides = options.flag(IngestTraits.ELASTIC_OPTIONS, "override");
    return document -> {
      Map<?, ?> parent = path == null ? document.fields() : document.get(path, Map.class, false);
      if (parent == null) {
        return;
      }
      for (Object key : all ? new ArrayList<>(parent.keySet()) : List.of(field)) {
        if (key instanceof String name && name.contains(".") && parent.containsKey(name)) {
          expand(document, parent, name, path == null ? name : path + "." + name, overrides);
        }
      }
    };
  }

  private static void expand(
      IngestDocument document, Map<?, ?> parent, String name, String path, boolean overrides) {
    if (document.has(path) && !overrides) {
      document.append(path, parent.remove(name), true);
      return;
    }
    for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
      String above = path.substring(0, dot);
      if (document.has(above) && !(document.get(above) instanceof Map)) {
        throw EngineException.illegalArgument(
            "cannot expend [%s], because [%s] is not an object field, but a value field"
                .formatted(path, above));
      }
    }
    document.set(path, parent.remove(name));
  }
}
