package dev.shardlab.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Progress;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.TestLab;
import dev.shardlab.layout.Layout;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.operation.LeasedIndex;
import dev.shardlab.question.Question;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Truth;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Duels trials on documents that stay in their shards against those on documents in one heap. */
class DistributedCorpusTest {
  private static final Question QUESTION =
      TestLab.question(
          """
          {buyers: {terms: {field: customer, size: 4, shard_size: 5}, aggs: {
             spread: {percentiles: {field: total}}, first: {top_hits: {size: 1, sort: [total]}}}},
           items: {nested: {path: items}, aggs: {sold: {terms: {field: items.product, size: 3, shard_size: 3}}}},
           cities: {terms: {field: city, min_doc_count: 0, size: 2, shard_size: 2}}}""");
  private static final Lab LAB = TestLab.of(Engine.OS3, "orders", 600, 4);

  @BeforeAll
  static void deleteSomeAndRouteSome() {
    LAB.send("DELETE", "/orders/_doc/5", "");
    LAB.send(
        "PUT", "/orders/_doc/x?routing=r", "{\"customer\": \"x\", \"ordered_at\": \"2020-02-02\"}");
  }

  @AfterAll
  static void close() {
    LAB.close();
  }

  @ParameterizedTest
  @CsvSource({
    "random, 7, 1",
    "random, 1, 1",
    "random, 3, 4",
    "ids, 5, 1",
    "routing:city, 6, 1",
    "monthly:ordered_at, 2, 1"
  })
  void everyTrial_comesOutAsInOneHeap(String layout, int shards, int segments) {
    WhatIf whatIf = new WhatIf(null, shards, Layout.parse(layout), segments, 4, null, null);
    Experiment held = LAB.experiment("orders", whatIf, Layout.RANDOM);
    DistributedCorpus corpus = scattered();
    assertThat(corpus.nearest()).isInstanceOf(LocalCorpus.class);

    for (Corpus other : List.of(corpus, corpus.nearest())) {
      assertThat(answers(experiment(other, held.setup()))).isEqualTo(answers(held));
    }
  }

  @Test
  void layoutByAFieldWithoutValues_isRefused() {
    LAB.send("PUT", "/orders/_mapping", "{\"properties\": {\"unused\": {\"type\": \"keyword\"}}}");
    ImaginedCluster setup = LAB.experiment("orders", WhatIf.AS_IT_IS, Layout.RANDOM).setup();
    assertThatThrownBy(
            () -> experiment(scattered(), setup.withLayout(Layout.parse("routing:unused"))))
        .hasMessageContaining("has no values in the data");
  }

  private static DistributedCorpus scattered() {
    Cluster cluster = LAB.cluster();
    IndexMetadata index = cluster.state().index("orders");
    return new DistributedCorpus(
        cluster, "orders", index.mapping(), cluster.execute(LeasedIndex.open(index)));
  }

  private static Experiment experiment(Corpus corpus, ImaginedCluster setup) {
    return new Experiment(
        List.of(corpus),
        setup,
        new ClusterContext(StoredScripts.NONE, Map.of(), Map.of(), 65_536, 0),
        Progress.SILENT);
  }

  private static List<List<Comparison>> answers(Experiment experiment) {
    Truth truth = experiment.truth(QUESTION, experiment.together());
    SearchRequest request = experiment.parse(QUESTION.body());
    return experiment.repeat(
        "", 0, 3, placement -> truth.compare(experiment.search(request, placement).results()));
  }
}
