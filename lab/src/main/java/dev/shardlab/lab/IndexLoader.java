package dev.shardlab.lab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.DocumentColumns;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.PutSettings;
import dev.shardlab.operation.ByQueryResponse;
import dev.shardlab.question.Question;
import dev.shardlab.segment.Segment;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Corpus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates a lab's indices, fills them, and remembers what it loaded. */
public final class IndexLoader {
  private static final String REFRESH_INTERVAL = "index.refresh_interval";
  private static final String REPLICAS = "index.number_of_replicas";

  private final Lab lab;
  private final CorpusCache corpora;
  private final Executor background;
  private final Set<String> created = new ConcurrentSkipListSet<>();
  private final Map<String, Load> loads = new ConcurrentSkipListMap<>();
  private final Map<String, Segment> installed = new ConcurrentHashMap<>();

  IndexLoader(Lab lab, CorpusCache corpora, Executor background) {
    this.lab = lab;
    this.corpora = corpora;
    this.background = background;
  }

  /**
   * Creates an index and fills it. A dump of several indices gives those, under this name as an
   * alias.
   *
   * @param shards of each index, or null for those of its definition
   * @param written what the user wrote about the index, to be blamed if the engine refuses it
   * @param dryRuns asked of the empty index, so that a typo in one does not wait for a long load
   */
  public Load load(
      String name,
      Dataset data,
      @Nullable Integer shards,
      @Nullable Snippet written,
      List<Question> dryRuns) {
    Function<String, IndexDefinition> definitions =
        index ->
            shards == null ? data.definition(index) : data.definition(index).withShards(shards);
    List<String> indices = data.indices().size() > 1 ? data.indices() : List.of(name);
    IndexDefinition definition = definitions.apply(indices.get(0));
    CompletableFuture<Cluster> ready =
        CompletableFuture.supplyAsync(
            () -> {
              for (String index : indices) {
                if (written == null) {
                  create(index, name, definitions.apply(index));
                } else {
                  written.blame(() -> create(index, name, definitions.apply(index)));
                }
              }
              dryRuns.forEach(question -> dryRun(name, question));
              return lab.cluster();
            },
            background);
    long asColumns =
        indices.size() == 1 && !lab.isGuest() ? install(name, data, Lab.await(ready)) : 0;
    long sent =
        asColumns > 0
            ? asColumns
            : new BulkLoader(indices, data, ready, background).run(lab.progress());
    if (sent == 0) {
      throw Place.of(data.name()).error("there are no documents in it");
    }
    long held = finish(name, definition);
    List<String> notes = new ArrayList<>(data.notes());
    if (held < sent) {
      notes.add(
          "Ids repeat, so later documents replaced "
              + Words.number((double) (sent - held))
              + " of the "
              + Words.number((double) sent)
              + ".");
    }
    Load load =
        new Load(
            data.name(),
            name,
            indices,
            held,
            indices.stream().map(index -> definitions.apply(index).shards()).toList(),
            data.inferredTypes(),
            notes,
            data.pathsSeen(),
            data.zone());
    loads.put(name, load);
    return load;
  }

  /** Creates an index that can only be measured, in a fraction of the memory that shards take. */
  public Load loadColumns(String index, GeneratedDataset data, int shards, Snippet written) {
    Mapping mapping =
        written
            .blame(() -> create(index, index, data.definition().withShards(shards)))
            .state()
            .singleIndex(index)
            .mapping();
    Corpus corpus =
        written.blame(() -> ColumnLoader.load(index, mapping, data, background, lab.progress()));
    corpora.detach(index, corpus);
    return Load.of(data.name(), index, corpus.size(), shards);
  }

  /**
   * Copies indices into a new one of so many shards, with the mapping and settings of the first.
   */
  public Load reindex(String from, String to, int shards) {
    Load origin = loads.get(from);
    Mapping mapping =
        lab.cluster()
            .state()
            .singleIndex(origin == null ? from : origin.indices().get(0))
            .mapping();
    IndexDefinition definition =
        new IndexDefinition(Json.object(), mapping.toJson())
            .withSettings(mapping.settings().toJson(true))
            .withShards(shards);
    lab.cluster().refresh(from);
    ByQueryResponse copied = create(to, to, definition).reindex(from, to);
    if (!copied.failures().isEmpty()) {
      throw copied.failures().get(0).failure().toException();
    }
    return Load.of(from, to, finish(to, definition), shards);
  }

  public void delete(String name) {
    Load load = loads.remove(name);
    installed.remove(name);
    for (String index : load == null ? List.of(name) : load.indices()) {
      corpora.forget(index);
      lab.cluster().deleteIndex(index);
    }
  }

  /** Those that filled any of these indices or, if none did, all. */
  Collection<Load> loadsOf(Set<String> indices) {
    List<Load> own =
        loads.values().stream()
            .filter(load -> !Collections.disjoint(load.indices(), indices))
            .toList();
    return own.isEmpty() ? List.copyOf(loads.values()) : own;
  }

  /** The documents of an index in one segment, if that is how they were loaded. */
  @Nullable Segment wholeOf(String index) {
    return installed.get(index);
  }

  void deleteAll() {
    created.retainAll(lab.cluster().state().indices().keySet());
    created.forEach(lab.cluster()::deleteIndex);
  }

  /** Returns how many documents the shards were given as columns, which is all or none. */
  private long install(String name, Dataset data, Cluster cluster) {
    IndexMetadata index = cluster.state().singleIndex(name);
    DocumentColumns columns = data.takeColumns(index.mapping());
    if (columns == null || !ShardInstaller.install(cluster, index, columns)) {
      return 0;
    }
    installed.put(name, columns.segment());
    return columns.size();
  }

  /** Too many buckets are no typo: advice has something to say about them. */
  private void dryRun(String index, Question question) {
    try {
      question.source().blame(() -> lab.cluster().search(index, question.body()));
    } catch (InputException e) {
      if (!String.valueOf(e.getMessage()).contains("[search.max_buckets]")) {
        throw e;
      }
    }
  }

  /** Timed refreshes would cut segments wherever the machine's speed put them, so they wait. */
  private Cluster create(String index, String alias, IndexDefinition definition) {
    ObjectNode body = definition.withSettings(Json.object().put(REFRESH_INTERVAL, "-1")).body();
    if (lab.isGuest()) {
      body.withObjectProperty("settings").put(REPLICAS, 0); // A single node would hold none either.
    }
    if (!alias.equals(index)) {
      body.putObject("aliases").putObject(alias);
    }
    lab.cluster().createIndex(index, body);
    created.add(index);
    return lab.cluster();
  }

  private long finish(String index, IndexDefinition definition) {
    Cluster cluster = lab.cluster();
    cluster.refresh(index);
    cluster.change(
        new PutSettings(
            IndexPattern.of(index),
            Json.object().set(REFRESH_INTERVAL, definition.settings().get(REFRESH_INTERVAL)),
            false));
    return cluster
        .search(index, Json.object().put("size", 0).put("track_total_hits", true))
        .hits()
        .total();
  }
}
