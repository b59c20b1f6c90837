package dev.shardlab.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.column.Column;
import dev.shardlab.input.DataFile;
import dev.shardlab.input.DataFiles;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.DocumentColumns;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.MappingFile;
import dev.shardlab.input.Progress;
import dev.shardlab.mapping.LostValues;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.question.Question;
import dev.shardlab.segment.Segment;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.trial.WhatIf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Duels shards that were filled from columns with those that took the same documents in bulks. */
class ShardInstallerTest {
  private static final String TERMS = "{a: {terms: {field: k}, aggs: {m: {sum: {field: n}}}}}";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'k':'a%d','n':1.5}|{'k':['b','b',null],'n':[2,2]}|",
        "{'k':%d.10,'n':'1,250.5'}|{'k':1e2,'n':'N/A','_routing':'r'}|",
        "{'_id':'x%d','k':'a','n':'2026-01-02 03:04:05'}|{'_id':'y%d','k':true,'n':'17 Mar 2026'}|",
        "{'k':{'x':1.0,'y':['a%d']}}|{'n':[]}|{k: {type: flattened}, n: {type: long}}",
        "{'k':'2026/03/17 14:40:05.%d','n':'%d,50'}|{'k':'2026-03-17T14:40:05+02:00','n':'-7'}|",
        "{'k':'Ab%d','n':1.5}|{'k':null,'n':'x'}|{k: {type: keyword, null_value: none, normalizer: lowercase}, n: {type: integer, ignore_malformed: true}}",
        "{'k':'a b%d','n':3}|{'k':['c','c'],'n':0.1}|{k: {type: text, fields: {raw: {type: keyword, ignore_above: 4}}}, n: {type: half_float}}",
        "{'k':{'a':%d,'b':[{'c':true}]}}|{'k.a':-1,'n':null}|{k: {properties: {a: {type: byte}, b: {properties: {c: {type: boolean}}}}}, n: {type: date}}"
      })
  void anyValues_giveTheSameShards(String even, String odd, @Nullable String fields)
      throws IOException {
    String mapping = fields == null ? null : "{properties: " + fields + "}";
    duel(60, 3, doc -> (doc % 2 == 0 ? even : odd).replace("%d", "" + doc), mapping);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'n':%d,'k':[{'a':1},{},{'a':[%d,2]}]}|{'k':null,'_routing':'r'}|a: {type: long}",
        "{'k':{'a':'x%d'},'_id':'x%d'}|{'k':[[{'a':'y'}],null],'_id':'y%d','n':1}|a: {type: keyword}",
        "{'k':[{'b':[{'c':1},{'c':%d}],'a':3},{'a':4,'b':{}}],'n':5}|{'k':{'b':{'c':7}},'\\u006e':%d}|a: {type: long}, b: {type: nested, properties: {c: {type: long}}}"
      })
  void nestedObjects_giveTheSameShards(String even, String odd, String fields) throws IOException {
    duel(
        60,
        3,
        doc -> (doc % 2 == 0 ? even : odd).replace("%d", "" + doc),
        "{properties: {n: {type: long}, k: {type: nested, properties: {" + fields + "}}}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'k.a':1}|properties: {a: {type: long}}",
        "{'k':{'a':'x'}}|properties: {a: {type: long, ignore_malformed: true}}",
        "{'k':{'a':1}}|include_in_root: true, properties: {a: {type: long}}"
      })
  void nestedValuesThatReachOtherDocuments_areNotTakenAsColumns(String line, String options)
      throws IOException {
    assertThat(columnsOf(line, "{properties: {k: {type: nested, " + options + "}}}")).isNull();
  }

  @Test
  void tooManyNestedObjects_areLeftForTheEngineToRefuse() throws IOException {
    String mapping =
        "{settings: {mapping.nested_objects.limit: 2}, mappings: {properties: {k: {type: nested}}}}";
    assertThat(columnsOf("{'k':[{},{}]}", mapping)).isNotNull();
    assertThat(columnsOf("{'k':[{},{},{}]}", mapping)).isNull();
  }

  @Test
  void aLargeShardWithNestedObjects_isFlushedAndMergedAlike() throws IOException {
    duel(
        100_000,
        1,
        doc -> "{'n':%d,'k':[{},{},{},{}]}".formatted(doc % 7),
        "{settings: {merge.policy.segments_per_tier: 2}, mappings: {properties: {n: {type: byte}, k: {type: nested}}}}");
  }

  @Test
  void aLargeShard_isFlushedMergedAndSortedAlike() throws IOException {
    duel(
        400_000,
        1,
        doc -> "{'n':" + doc % 7 + "}",
        "{settings: {sort.field: n, merge.policy.segments_per_tier: 2}, mappings: {properties: {n: {type: byte}}}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", order: {m: desc}",
        ", order: {_key: desc}",
        ", order: {_count: asc}",
        ", size: 40, shard_size: 40"
      })
  void aTruthOfCandidates_isTheWholeTruth(String options) throws IOException {
    Random random = new Random(1);
    Path file =
        write(
            12_000,
            doc ->
                "{'k':'k%d','n':%d}"
                    .formatted(random.nextInt(1 + random.nextInt(3_000)), random.nextInt(3)));
    Question question = TestLab.question(TERMS.replace("field: k", "field: k" + options));
    try (Lab lab = load(file, 4, null)) {
      assertThat(lab.measure("columns", question, WhatIf.AS_IT_IS, 0).aggregations())
          .isEqualTo(lab.measure("bulks", question, WhatIf.AS_IT_IS, 0).aggregations());
    }
  }

  private void duel(int documents, int shards, IntFunction<String> line, @Nullable String mapping)
      throws IOException {
    try (Lab lab = load(write(documents, line), shards, mapping)) {
      assertThat(describe(lab, "columns")).containsExactlyElementsOf(describe(lab, "bulks"));
    }
  }

  private Path write(int documents, IntFunction<String> line) throws IOException {
    return Files.write(
        directory.resolve("data.ndjson"),
        IntStream.range(0, documents).mapToObj(doc -> line.apply(doc).replace('\'', '"')).toList());
  }

  private static Lab load(Path file, int shards, @Nullable String mapping) {
    Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT);
    Dataset data = read(lab, file, mapping);
    // Only the first load can take the columns.
    Load columns = lab.loader().load("columns", data, shards, null, List.of());
    Load bulks = lab.loader().load("bulks", data, shards, null, List.of());
    assertThat(columns.notes()).isEqualTo(bulks.notes());
    assertThat(lab.loader().wholeOf("columns")).isNotNull();
    assertThat(lab.loader().wholeOf("bulks")).isNull();
    return lab;
  }

  private @Nullable DocumentColumns columnsOf(String line, String mapping) throws IOException {
    try (Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT)) {
      Dataset data = read(lab, write(1, doc -> line), mapping);
      lab.cluster().createIndex("columns", data.definition().body());
      return data.takeColumns(lab.cluster().state().singleIndex("columns").mapping());
    }
  }

  private static Dataset read(Lab lab, Path file, @Nullable String mapping) {
    return new FileDataset(
        DataFiles.of(DataFile.of(file)),
        mapping == null ? null : MappingFile.parse(TestLab.yaml(mapping)),
        TestLab.question(TERMS).reads(lab.engine()),
        Hints.NONE,
        Progress.SILENT);
  }

  /** A list for each column of each segment, and for its ids. */
  private static List<List<?>> describe(Lab lab, String index) {
    List<String> paths =
        new ArrayList<>(
            List.of(
                MetaFields.ROUTING,
                MetaFields.IGNORED,
                MetaFields.SEQ_NO,
                MetaFields.VERSION,
                MetaFields.NESTED_PATH));
    for (String field : List.of("k", "k.raw", "k.a", "k.b.c", "n")) {
      paths.add(field);
      Stream.of(LostValues.values()).forEach(kind -> paths.add(kind.pathFor(field)));
    }
    List<List<?>> described = new ArrayList<>();
    for (var shard :
        lab.cluster().execute(Broadcast.of(IndexPattern.of(index), new StoreTask.Share()))) {
      for (Segment segment : shard.outcome().orThrow().segments()) {
        described.add(IntStream.range(0, segment.docCount()).mapToObj(segment::id).toList());
        paths.forEach(path -> described.add(describe(segment.column(path))));
      }
    }
    return described;
  }

  private static List<Object> describe(Column column) {
    List<Object> values = new ArrayList<>(List.of(column.dictionary().size()));
    for (int doc = 0; doc < column.docCount(); doc++) {
      for (int index = column.start(doc); index < column.end(doc); index++) {
        long value = column.value(index);
        values.add(doc);
        values.add(column.dictionary().size() == 0 ? value : column.dictionary().term((int) value));
      }
    }
    return values;
  }
}
