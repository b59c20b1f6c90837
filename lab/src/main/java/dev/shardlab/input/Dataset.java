package dev.shardlab.input;

import dev.shardlab.mapping.Mapping;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Documents that are ready to be indexed, with the index that they belong in. */
public interface Dataset {
  /** What messages call the data. */
  String name();

  IndexDefinition definition();

  /** Of one of its {@link #indices}, where they differ. */
  default IndexDefinition definition(String index) {
    return definition();
  }

  /** Streams the documents, in the same order on every call. */
  void forEach(Consumer<InputDocument> consumer, Progress progress);

  /**
   * All the documents as the columns of this mapping, which spares parsing them one by one. Null if
   * they cannot be had so, and on any call but the first.
   */
  default @Nullable DocumentColumns takeColumns(Mapping mapping) {
    return null;
  }

  /** The indices that the documents of a dump came from, in order of name. */
  default List<String> indices() {
    return List.of();
  }

  /** Where an {@link InputDocument#line} is. */
  default Place at(long line) {
    return new Place(name(), line);
  }

  /** The zone that the user said the data's times are in. */
  default @Nullable ZoneId zone() {
    return null;
  }

  /** The types that no mapping gave. */
  default Map<String, String> inferredTypes() {
    return Map.of();
  }

  /** Field names met while reading, which the mapping may lack. */
  default List<String> pathsSeen() {
    return List.of();
  }

  /** Whatever was skipped or assumed in reading, for the user to check. */
  default List<String> notes() {
    return List.of();
  }
}
