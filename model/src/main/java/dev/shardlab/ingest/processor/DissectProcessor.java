package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestBudget;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** {@code dissect}: cuts a text at the literal delimiters between the keys of a pattern. */
record DissectProcessor(String pattern, String lead, List<Key> keys, String appendSeparator) {
  private static final Pattern KEY = Pattern.compile("%\\{([^}]*+)}");
  private static final Pattern KEY_PARTS =
      Pattern.compile("([+?*&]?)(.*?)(?:/(\\d{1,9}))?(->)?", Pattern.DOTALL);
  private static final int MAX_LENGTH = 10_000;

  /**
   * @param modifier {@code +} appends, {@code ?} skips, {@code *} gives a name and {@code &} its
   *     value
   * @param padded whether repeats of the delimiter are skipped
   */
  record Key(String modifier, String name, int order, boolean padded, String delimiter) {}

  static IngestProcessor parse(ProcessorOptions options) {
    SourceField field = SourceField.parse(options, "process it.");
    String pattern = options.string("pattern");
    if (pattern.length() > MAX_LENGTH) {
      throw options.invalid("pattern", "may have at most [" + MAX_LENGTH + "] characters");
    }
    List<MatchResult> found = KEY.matcher(pattern).results().toList();
    List<Key> keys = new ArrayList<>();
    for (int place = 0; place < found.size(); place++) {
      int next = place + 1 < found.size() ? found.get(place + 1).start() : pattern.length();
      keys.add(key(found.get(place).group(1), pattern.substring(found.get(place).end(), next)));
    }
    if (keys.stream().allMatch(key -> key.name.isEmpty() || key.modifier.equals("?"))) {
      throw unparsable(pattern, "Unable to find any keys or delimiters.");
    }
    if (!namesWith("*", keys).equals(namesWith("&", keys))) {
      throw unparsable(
          pattern,
          "Found invalid key/reference associations. Please ensure each '*<key>' is matched with a matching '&<key>");
    }
    return field.reading(
        String.class,
        new DissectProcessor(
                pattern,
                pattern.substring(0, found.get(0).start()),
                keys,
                options.string("append_separator", ""))
            ::read);
  }

  private static Key key(String text, String delimiter) {
    Matcher parts = KEY_PARTS.matcher(text);
    var unused = parts.matches(); // It matches any text.
    return new Key(
        parts.group(1),
        parts.group(2),
        parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)),
        parts.group(4) != null,
        delimiter);
  }

  private static List<String> namesWith(String modifier, List<Key> keys) {
    return keys.stream()
        .filter(key -> key.modifier.equals(modifier))
        .map(Key::name)
        .sorted()
        .toList();
  }

  private static EngineException unparsable(String pattern, String reason) {
    return EngineException.badRequest(
        "pattern_parse", "Unable to parse pattern: " + pattern + " Reason: " + reason);
  }

  private void read(IngestDocument document, String text) {
    List<String> values = cut(text, document.budget());
    Map<String, String> referenced = new HashMap<>();
    Map<String, String> fields = new LinkedHashMap<>();
    Set<String> appended = Set.copyOf(namesWith("+", keys));
    List<Integer> places =
        IntStream.range(0, keys.size())
            .boxed()
            .sorted(Comparator.comparingInt(place -> keys.get(place).order))
            .toList();
    for (int place : places) {
      if (keys.get(place).modifier.equals("*")) {
        referenced.put(keys.get(place).name, values.get(place));
      }
    }
    for (int place : places) {
      Key key = keys.get(place);
      if (key.modifier.equals("&")) {
        fields.put(referenced.get(key.name), values.get(place));
      } else if (!key.name.isEmpty() && (key.modifier.isEmpty() || key.modifier.equals("+"))) {
        document.budget().grow(appendSeparator.length());
        fields.merge(
            key.name,
            values.get(place),
            (old, more) -> appended.contains(key.name) ? old + appendSeparator + more : more);
      }
    }
    fields.forEach(document::set);
  }

  private List<String> cut(String text, IngestBudget budget) {
    if (text.length() <= lead.length() || !text.startsWith(lead)) {
      throw noMatch(text);
    }
    List<String> values = new ArrayList<>();
    int at = lead.length();
    while (values.size() < keys.size()) {
      Key key = keys.get(values.size());
      String delimiter = key.delimiter;
      budget.spend((long) (text.length() - at) * (1 + delimiter.length() / 16));
      boolean isLast = values.size() == keys.size() - 1;
      int end = delimiter.isEmpty() && isLast ? text.length() : text.indexOf(delimiter, at);
      if (end < 0 || (delimiter.isEmpty() && !isLast)) {
        throw noMatch(text);
      }
      values.add(text.substring(at, end));
      at = end + delimiter.length();
      // Each repeat of the delimiter leaves the next key empty, whatever delimiter that has.
      for (;
          values.size() < keys.size() && text.startsWith(delimiter, at);
          at += delimiter.length()) {
        if (!key.padded) {
          values.add("");
        }
      }
    }
    return values;
  }

  private EngineException noMatch(String text) {
    return EngineException.badRequest(
        "find_match",
        "Unable to find match for dissect pattern: " + pattern + " against source: " + text);
  }
}
