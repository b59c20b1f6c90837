package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** OpenSearch's {@code fingerprint}: a hash of some fields' names and values, in order of name. */
record FingerprintProcessor(
    List<String> fields, List<String> excluded, String target, String method, boolean mayMiss)
    implements IngestProcessor {
  private static final List<String> METHODS =
      List.of("MD5@2.16.0", "SHA-1@2.16.0", "SHA-256@2.16.0", "SHA3-256@2.16.0");

  static IngestProcessor parse(ProcessorOptions options) {
    List<String> fields = options.optionalStrings("fields");
    List<String> excluded = options.optionalStrings("exclude_fields");
    if (!fields.isEmpty() && !excluded.isEmpty()) {
      throw options.invalid("fields", "either fields or exclude_fields can be set");
    }
    String method = options.string("hash_method", "SHA-1@2.16.0");
    if (!METHODS.contains(method.toUpperCase(Locale.ROOT))) {
      throw options.invalid(
          "hash_method",
          "hash method must be MD5@2.16.0, SHA-1@2.16.0, SHA-256@2.16.0 or SHA3-256@2.16.0");
    }
    return new FingerprintProcessor(
        fields,
        excluded,
        options.string("target_field", "fingerprint"),
        method,
        options.ignoresMissing());
  }

  @Override
  public void process(IngestDocument document) {
    Set<String> names = new TreeSet<>(fields);
    if (fields.isEmpty()) {
      Set<?> all = document.fields().keySet();
      all.forEach(name -> names.add(String.valueOf(name)));
      excluded.forEach(names::remove);
    }
    IngestDocument.METADATA.forEach(names::remove);
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      if (document.has(name)) {
        append(name, document.budget().copy(document.get(name)), text);
      } else if (!mayMiss) {
        throw EngineException.illegalArgument("field [" + name + "] doesn't exist");
      }
    }
    if (!text.isEmpty()) {
      document.set(target, method + ":" + hash(text.append('|').toString()));
    }
  }

  private static void append(String path, @Nullable Object value, StringBuilder text) {
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> leaves = new TreeMap<>();
      flatten(path, map, leaves);
      leaves.forEach((name, leaf) -> append(name, leaf, text));
    } else {
      String printed = String.valueOf(value);
      text.append('|')
          .append(path)
          .append('|')
          .append(printed.length())
          .append(':')
          .append(printed);
    }
  }

  private static void flatten(
      String path, @Nullable Object value, Map<String, @Nullable Object> leaves) {
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, inner) -> flatten(path + "." + key, inner, leaves));
    } else {
      leaves.put(path, value);
    }
  }

  private String hash(String text) {
    try {
      MessageDigest digest = MessageDigest.getInstance(method.substring(0, method.indexOf('@')));
      return Base64.getEncoder()
          .encodeToString(digest.digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
