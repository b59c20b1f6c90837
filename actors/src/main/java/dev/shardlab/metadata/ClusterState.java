package dev.shardlab.metadata;

import static java.util.Objects.requireNonNull;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.pipeline.IngestPipelines;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Everything that the master publishes. Maps are in order of name.
 *
 * @param aliases the indices behind each alias, derived from {@code indices}
 */
public record ClusterState(
    long version,
    Roster roster,
    Map<String, IndexMetadata> indices,
    Map<String, List<String>> aliases,
    Templates templates,
    StoredScripts scripts,
    ClusterSettings settings,
    IngestPipelines pipelines,
    DataStreams dataStreams) {

  public static final ClusterState EMPTY =
      new ClusterState(
          0,
          Roster.initial(1),
          Map.of(),
          Map.of(),
          Templates.NONE,
          StoredScripts.NONE,
          ClusterSettings.DEFAULTS,
          IngestPipelines.NONE,
          DataStreams.NONE);

  /** The index of exactly this name. */
  public IndexMetadata index(String name) {
    IndexMetadata index = indices.get(name);
    if (index == null) {
      throw IndexNames.notFound(name);
    }
    return index;
  }

  /** A data stream counts as an alias. */
  public boolean hasIndexOrAlias(String name) {
    return indices.containsKey(name) || aliases.containsKey(name) || dataStreams.get(name) != null;
  }

  /** The one index that a name stands for, as a get needs. */
  public IndexMetadata singleIndex(String name) {
    List<String> names = aliases.getOrDefault(name, List.of(name));
    if (names.size() > 1) {
      throw EngineException.illegalArgument(
          "alias ["
              + name
              + "] has more than one index associated with it "
              + names
              + ", can't execute a single index op");
    }
    return index(names.get(0));
  }

  /** The index that takes the writes sent to a name. */
  public IndexMetadata writeIndex(String name) {
    List<String> names = aliases.get(name);
    if (names == null) {
      DataStream stream = dataStreams.get(name);
      return index(stream == null ? name : stream.writeIndex());
    }
    for (String candidate : names) {
      Boolean writeIndex = requireNonNull(index(candidate).aliases().get(name)).writeIndex();
      if (writeIndex == null ? names.size() == 1 : writeIndex) {
        return index(candidate);
      }
    }
    throw EngineException.illegalArgument(
        "no write index is defined for alias ["
            + name
            + "]. The write index may be explicitly disabled using is_write_index=false"
            + " or the alias points to multiple indices without one being designated as a write index");
  }

  /** Replicas count only against a limit for their own index. */
  void checkRoom(int newShards, Settings index, int nodeCount) {
    long open = indices.values().stream().mapToLong(IndexMetadata::shardCount).sum();
    long limit = (long) settings.maxShardsPerNode() * nodeCount;
    long replicas = (long) index.shards() * index.replicas();
    if ((newShards > 0 && open + newShards > limit) || replicas > limit) {
      throw EngineException.badRequest(
          "validation_exception",
          "Validation Failed: 1: this action would add ["
              + (newShards + replicas)
              + "] shards, but this cluster currently has ["
              + open
              + "]/["
              + limit
              + "] maximum shards open, see [cluster.max_shards_per_node];");
    }
  }

  public ClusterState withVersion(long other) {
    return new ClusterState(
        other, roster, indices, aliases, templates, scripts, settings, pipelines, dataStreams);
  }

  public ClusterState with(Roster other) {
    return new ClusterState(
        version, other, indices, aliases, templates, scripts, settings, pipelines, dataStreams);
  }

  ClusterState with(Templates other) {
    return new ClusterState(
        version, roster, indices, aliases, other, scripts, settings, pipelines, dataStreams);
  }

  ClusterState with(StoredScripts other) {
    return new ClusterState(
        version, roster, indices, aliases, templates, other, settings, pipelines, dataStreams);
  }

  ClusterState with(ClusterSettings other) {
    return new ClusterState(
        version, roster, indices, aliases, templates, scripts, other, pipelines, dataStreams);
  }

  /** With these indices added or replaced. */
  ClusterState withIndices(Collection<IndexMetadata> changed) {
    return editIndices(all -> changed.forEach(index -> all.put(index.name(), index)));
  }

  ClusterState with(IngestPipelines other) {
    return new ClusterState(
        version, roster, indices, aliases, templates, scripts, settings, other, dataStreams);
  }

  ClusterState with(DataStreams other) {
    other.check(indices, aliases);
    return new ClusterState(
        version, roster, indices, aliases, templates, scripts, settings, pipelines, other);
  }

  ClusterState editIndices(Consumer<Map<String, IndexMetadata>> edit) {
    Map<String, IndexMetadata> edited = new TreeMap<>(indices);
    edit.accept(edited);
    return new ClusterState(
            version,
            roster,
            Collections.unmodifiableMap(edited),
            aliasesOf(edited),
            templates,
            scripts,
            settings,
            pipelines,
            DataStreams.NONE)
        .with(dataStreams.retaining(edited.keySet()));
  }

  /**
   * The settings of the index that takes the writes sent to a name, or of the one that would be
   * created.
   */
  public Settings settingsForWrites(String name) {
    return hasIndexOrAlias(name) ? writeIndex(name).settings() : templates.specFor(name).settings();
  }

  private static Map<String, List<String>> aliasesOf(Map<String, IndexMetadata> indices) {
    Map<String, List<String>> aliases = new TreeMap<>();
    Set<String> writable = new HashSet<>();
    for (IndexMetadata index : indices.values()) {
      index
          .aliases()
          .forEach(
              (name, alias) -> {
                if (indices.containsKey(name)) {
                  throw IndexNames.invalidAlias(
                      name, "an index exists with the same name as the alias");
                }
                if (alias.isWriteIndex() && !writable.add(name)) {
                  throw EngineException.badRequest(
                      "illegal_state_exception",
                      "alias [" + name + "] has more than one write index");
                }
                aliases.computeIfAbsent(name, unused -> new ArrayList<>()).add(index.name());
              });
    }
    aliases.replaceAll((name, names) -> List.copyOf(names));
    return Collections.unmodifiableMap(aliases);
  }
}
