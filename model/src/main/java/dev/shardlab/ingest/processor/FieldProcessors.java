package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.ingest.TemplatedValue;
import dev.shardlab.json.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The processors that set, move and remove whole fields, and {@code fail}. */
final class FieldProcessors {
  private FieldProcessors() {}

  static IngestProcessor set(ProcessorOptions options) {
    TemplatedValue field = options.template("field");
    String from = null;
    if (options.engineHas(IngestTraits.ELASTIC_OPTIONS)) {
      options.unsupported("media_type", "application/json");
      from = options.optionalString("copy_from");
    }
    boolean overrides = options.flag("override", true);
    boolean skipsEmpty = options.flag("ignore_empty_value", false);
    if (from != null && options.node("value") != null) {
      throw options.invalid(
          "copy_from", "cannot set both `copy_from` and `value` in the same processor");
    }
    TemplatedValue value =
        from == null ? TemplatedValue.parse(options.required("value")) : valueOf(from, skipsEmpty);
    return document -> {
      String path = field.text(document);
      if (overrides || !document.has(path) || document.get(path) == null) {
        Object given = value.of(document);
        if (!skipsEmpty || !(given == null || given.equals(""))) {
          document.set(path, given);
        }
      }
    };
  }

  private static TemplatedValue valueOf(String path, boolean mayMiss) {
    return document -> document.get(path, Object.class, mayMiss);
  }

  static IngestProcessor append(ProcessorOptions options) {
    TemplatedValue field = options.template("field");
    TemplatedValue value = TemplatedValue.parse(options.required("value"));
    boolean allowsDuplicates = options.flag("allow_duplicates", true);
    if (options.engineHas(IngestTraits.ELASTIC_OPTIONS)) {
      options.unsupported("media_type", "application/json");
    }
    return document -> document.append(field.text(document), value.of(document), allowsDuplicates);
  }

  static IngestProcessor remove(ProcessorOptions options) {
    String keepOption = options.engineHas(IngestTraits.ELASTIC_OPTIONS) ? "keep" : "exclude_field";
    List<TemplatedValue> removed =
        options.oneOrMore("field").stream().map(TemplatedValue::parse).toList();
    List<TemplatedValue> kept =
        options.oneOrMore(keepOption).stream().map(TemplatedValue::parse).toList();
    if (removed.isEmpty() == kept.isEmpty()) {
      throw options.invalid("field", "either field or " + keepOption + " must be set");
    }
    boolean mayMiss = options.ignoresMissing();
    if (!kept.isEmpty()) {
      boolean byPath = keepOption.equals("keep");
      return document -> {
        List<String> paths = new ArrayList<>(IngestDocument.METADATA);
        kept.forEach(field -> paths.add(field.text(document)));
        keepOnly(document.fields(), "", paths, byPath);
      };
    }
    return document -> {
      for (TemplatedValue field : removed) {
        String path = field.text(document);
        if (isPresent(document, path, mayMiss, "field path")) {
          if (List.of("_index", "_version", "_version_type").contains(path)) {
            throw EngineException.illegalArgument("cannot remove metadata field [" + path + "]");
          }
          document.remove(path);
        }
      }
    };
  }

  private static void keepOnly(Map<?, ?> object, String prefix, List<String> kept, boolean byPath) {
    for (Object key : new ArrayList<>(object.keySet())) {
      String path = prefix + key;
      if (kept.contains(path)) {
        continue;
      }
      if (byPath
          && object.get(key) instanceof Map<?, ?> inner
          && kept.stream().anyMatch(one -> one.startsWith(path + "."))) {
        keepOnly(inner, path + ".", kept, true);
      } else {
        object.remove(key);
      }
    }
  }

  static IngestProcessor removeByPattern(ProcessorOptions options) {
    List<String> removed = options.oneOrMore("field_pattern");
    List<String> kept = options.oneOrMore("exclude_field_pattern");
    if (removed.isEmpty() == kept.isEmpty()) {
      throw options.invalid(
          "field_pattern", "either field_pattern or exclude_field_pattern must be set");
    }
    List<String> patterns = removed.isEmpty() ? kept : removed;
    Predicate<Object> goes =
        name ->
            !IngestDocument.METADATA.contains(String.valueOf(name))
                && patterns.stream()
                        .anyMatch(pattern -> Wildcards.matches(pattern, String.valueOf(name)))
                    == kept.isEmpty();
    return document -> document.fields().keySet().removeIf(goes);
  }

  static IngestProcessor rename(ProcessorOptions options) {
    TemplatedValue field = options.template("field");
    TemplatedValue target = options.template("target_field");
    boolean mayMiss = options.ignoresMissing();
    boolean overrides =
        options.flag(
            options.engineHas(IngestTraits.ELASTIC_OPTIONS) ? "override" : "override_target",
            false);
    return document -> {
      String from = field.text(document);
      if (!isPresent(document, from, mayMiss, "field path")) {
        return;
      }
      String to = target.text(document);
      if (document.has(to) && !overrides) {
        throw EngineException.illegalArgument("field [" + to + "] already exists");
      }
      Object value = document.get(from);
      // First, so that a field can move below its own name.
      document.remove(from);
      try {
        document.set(to, value);
      } catch (EngineException e) {
        document.set(from, value);
        throw e;
      }
    };
  }

  static IngestProcessor copy(ProcessorOptions options) {
    TemplatedValue field = options.template("source_field");
    TemplatedValue target = options.template("target_field");
    boolean mayMiss = options.ignoresMissing();
    boolean removes = options.flag("remove_source", false);
    boolean overrides = options.flag("override_target", false);
    return document -> {
      String from = field.text(document);
      if (!mayMiss && !from.isEmpty() && !document.has(from)) {
        throw EngineException.illegalArgument("source field [" + from + "] doesn't exist");
      }
      if (!isPresent(document, from, mayMiss, "source field path")) {
        return;
      }
      String to = target.text(document);
      if (from.equals(to)) {
        throw EngineException.illegalArgument(
            "source field path and target field path cannot be same");
      }
      if (!overrides && document.has(to) && document.get(to) != null) {
        throw EngineException.illegalArgument("target field [" + to + "] already exists");
      }
      document.set(to, document.get(from));
      if (removes) {
        document.remove(from);
      }
    };
  }

  /** The engines answer it with a 500. */
  static IngestProcessor fail(ProcessorOptions options) {
    TemplatedValue message = options.template("message");
    return document -> {
      throw new EngineException(500, "fail_processor_exception", message.text(document));
    };
  }

  private static boolean isPresent(
      IngestDocument document, String path, boolean mayMiss, String noun) {
    boolean present = !path.isEmpty() && document.has(path);
    if (!present && !mayMiss) {
      throw EngineException.illegalArgument(
          path.isEmpty()
              ? noun + " cannot be null nor empty"
              : "field [" + path + "] doesn't exist");
    }
    return present;
  }
}
