package dev.shardlab.lab;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Labs with generated data in an index that is named after its generator. */
public final class TestLab {
  private TestLab() {}

  public static Lab of(Engine engine, String generator, int documents, int shards) {
    Lab lab = new Lab(ClusterOptions.defaults().withEngine(engine), Progress.SILENT);
    lab.loader().load(generator, data(generator, documents), shards, null, List.of());
    return lab;
  }

  public static GeneratedDataset data(String name, int documents) {
    Generator generator = Generator.named(name, documents);
    return new GeneratedDataset(
        name,
        generator,
        IndexDefinition.EMPTY.withTypes(generator.types()),
        documents,
        1,
        RequestReads.EVERYTHING);
  }

  /** A search with these aggregations, in YAML's flow style. */
  public static Question question(String aggs) {
    return new Question(yaml("{aggs: " + aggs + "}"));
  }

  public static Snippet yaml(String text) {
    return Snippet.yaml(new TextFile("test", text));
  }

  public static WhatIf whatIf(@Nullable Integer shards, String layout, @Nullable Integer trials) {
    return new WhatIf(null, shards, Layout.parse(layout), null, null, null, trials);
  }
}
