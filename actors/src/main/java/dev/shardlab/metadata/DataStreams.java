package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Wildcards;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cluster's data streams, in order of name. */
public record DataStreams(Map<String, DataStream> byName) {
  /** Of the names of backing indices. */
  static final String PREFIX = ".ds-";

  static final DataStreams NONE = new DataStreams(Map.of());

  public @Nullable DataStream get(String name) {
    return byName.get(name);
  }

  /** The stream that an index backs, or null. */
  public @Nullable DataStream backedBy(IndexMetadata index) {
    String name = DataStream.nameIn(index.name(), index.mapping().engine());
    DataStream stream = name == null ? null : get(name);
    return stream != null && stream.indices().lastIndexOf(index.name()) >= 0 ? stream : null;
  }

  /** No pattern at all means every stream. A name without a wildcard may have to exist. */
  public List<DataStream> matching(List<String> patterns, boolean requiresNames) {
    for (String name : patterns) {
      if (requiresNames && !name.contains("*") && !name.equals("_all") && get(name) == null) {
        throw IndexNames.notFound(name);
      }
    }
    Predicate<String> matches =
        name ->
            patterns.isEmpty()
                || patterns.contains("_all")
                || patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, name));
    return byName.values().stream().filter(stream -> matches.test(stream.name())).toList();
  }

  DataStreams with(DataStream stream) {
    return edit(all -> all.put(stream.name(), stream));
  }

  DataStreams without(List<DataStream> deleted) {
    return edit(all -> deleted.forEach(stream -> all.remove(stream.name())));
  }

  /** Without the backing indices that have been deleted. Refuses the loss of a write index. */
  DataStreams retaining(Set<String> indices) {
    return edit(
        all ->
            all.replaceAll(
                (name, stream) -> {
                  if (!indices.contains(stream.writeIndex())) {
                    throw EngineException.illegalArgument(
                        "index ["
                            + stream.writeIndex()
                            + "] is the write index for data stream ["
                            + name
                            + "] and cannot be deleted");
                  }
                  return new DataStream(
                      name,
                      stream.timestampField(),
                      stream.generation(),
                      stream.indices().stream().filter(indices::contains).toList());
                }));
  }

  /** Refuses a change to the indices or aliases that a stream cannot live with. */
  void check(Map<String, IndexMetadata> indices, Map<String, List<String>> aliases) {
    for (DataStream stream : byName.values()) {
      if (indices.containsKey(stream.name()) || aliases.containsKey(stream.name())) {
        throw EngineException.badRequest(
            "illegal_state_exception",
            "index, alias, and data stream names need to be unique, but ["
                + stream.name()
                + "] conflicts with a data stream");
      }
      for (String name : stream.indices()) {
        IndexMetadata index = Objects.requireNonNull(indices.get(name));
        if (!index.aliases().isEmpty()) {
          throw EngineException.illegalArgument(
              "The provided expressions [%s] match a backing index belonging to data stream [%s]. Data streams and their backing indices don't support aliases."
                  .formatted(name, stream.name()));
        }
        if (index.closed() && name.equals(stream.writeIndex())) {
          throw EngineException.illegalArgument(
              "cannot close the following data stream write indices [" + name + "]");
        }
      }
    }
  }

  /** Refuses templates under which a stream could not roll over. */
  Templates checkTemplates(Templates templates, Function<List<String>, String> reason) {
    List<String> orphans =
        byName.keySet().stream().filter(name -> templates.timestampFieldFor(name) == null).toList();
    if (!orphans.isEmpty()) {
      throw EngineException.illegalArgument(reason.apply(orphans));
    }
    return templates;
  }

  private DataStreams edit(Consumer<Map<String, DataStream>> edit) {
    Map<String, DataStream> edited = new TreeMap<>(byName);
    edit.accept(edited);
    return new DataStreams(Collections.unmodifiableMap(edited));
  }
}
