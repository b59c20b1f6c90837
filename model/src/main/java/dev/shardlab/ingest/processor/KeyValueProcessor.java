package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestBudget;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.ingest.TemplatedValue;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code kv}. A key that comes again makes a list. */
final class KeyValueProcessor {
  private final SourceField field;
  private final Pattern fieldSplit;
  private final Pattern valueSplit;
  private final @Nullable List<String> included;
  private final List<String> excluded;
  private final @Nullable TemplatedValue target;
  private final String prefix;
  private final List<Pattern> keyTrims = new ArrayList<>();
  private final List<Pattern> valueTrims = new ArrayList<>();

  private KeyValueProcessor(ProcessorOptions options) {
    field = SourceField.parse(options, "extract key-value pairs.");
    target = options.node("target_field") == null ? null : options.template("target_field");
    fieldSplit = options.regex("field_split", options.string("field_split"));
    valueSplit = options.regex("value_split", options.string("value_split"));
    included = options.node("include_keys") == null ? null : options.strings("include_keys");
    excluded = options.optionalStrings("exclude_keys");
    prefix = options.string("prefix", "");
    if (options.flag("strip_brackets", false)) {
      valueTrims.add(Pattern.compile("^[(\\[<\"']|[\\])>\"']$"));
    }
    addTrim(options, "trim_key", keyTrims);
    addTrim(options, "trim_value", valueTrims);
  }

  static IngestProcessor parse(ProcessorOptions options) {
    KeyValueProcessor processor = new KeyValueProcessor(options);
    return processor.field.reading(String.class, processor::read);
  }

  private static void addTrim(ProcessorOptions options, String name, List<Pattern> trims) {
    String characters = options.optionalString(name);
    if (characters != null) {
      trims.add(options.regex(name, "^[" + characters + "]+|[" + characters + "]+$"));
    }
  }

  private void read(IngestDocument document, String text) {
    IngestBudget budget = document.budget();
    String parent = target == null ? "" : target.text(document);
    for (String pair : budget.matching(text, fieldSplit::split)) {
      String[] parts = budget.matching(pair, metered -> valueSplit.split(metered, 2));
      if (parts.length != 2) {
        throw EngineException.illegalArgument(
            "field [" + field.path() + "] does not contain value_split [" + valueSplit + "]");
      }
      String key = trim(parts[0], keyTrims, budget);
      if ((included != null && !included.contains(key)) || excluded.contains(key)) {
        continue;
      }
      String path = (parent.isEmpty() ? "" : parent + ".") + prefix + key;
      String value = trim(parts[1], valueTrims, budget);
      if (document.has(path)) {
        document.append(path, value, true);
      } else {
        document.set(path, value);
      }
    }
  }

  private static String trim(String text, List<Pattern> trims, IngestBudget budget) {
    String trimmed = text;
    for (Pattern pattern : trims) {
      trimmed = budget.matching(trimmed, metered -> pattern.matcher(metered).replaceAll(""));
    }
    return trimmed;
  }
}
