package dev.shardlab.query.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.Scored;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TermScoresTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"", ",'norms':false", ",'index_options':'docs'", ",'similarity':'boolean'"})
  void anyOfSomeTerms_scoresAsLuceneDoes_inAnyOrderOfReading(String options) throws IOException {
    Random random = new Random(1);
    Snapshot shard =
        TestShards.segments(
            "{'properties':{'t':{'type':'text'" + options + "}}}",
            List.of(docs(random, 2_500), docs(random, 30)));
    ShardContext context =
        new ShardContext(shard, SearchEnvironment.of(Engine.ES7, 0, 0), new MatchAll(), false);
    IndexSearcher searcher = TextIndex.searcher(context, "t");
    for (int round = 0; round < 20; round++) {
      BooleanQuery.Builder any = new BooleanQuery.Builder();
      random
          .ints(1 + round % 4, 0, 45)
          .distinct()
          .forEach(word -> any.add(new TermQuery(new Term("t", "w" + word)), Occur.SHOULD));
      Query query = searcher.rewrite(any.build());
      int segment = round % 5 / 4;

      Scored scored =
          Objects.requireNonNull(TermScores.of(query, searcher, 2.2f))
              .in(shard.segments().get(segment), segment, context.budget());

      List<Integer> docs = new ArrayList<>();
      DocSets.forEach(scored.docs(), docs::add);
      Collections.shuffle(docs, random);
      assertThat(docs.stream().collect(Collectors.toMap(doc -> doc, scored::score)))
          .isEqualTo(lucenes(searcher, query, segment));
    }
  }

  private static Map<Integer, Float> lucenes(IndexSearcher searcher, Query query, int segment)
      throws IOException {
    Scorer scorer =
        searcher
            .createWeight(query, ScoreMode.COMPLETE, 2.2f)
            .scorer(searcher.getLeafContexts().get(segment));
    Map<Integer, Float> scores = new TreeMap<>();
    while (scorer != null && scorer.iterator().nextDoc() < Integer.MAX_VALUE) {
      scores.put(scorer.docID(), scorer.score());
    }
    return scores;
  }

  private static List<String> docs(Random random, int count) {
    return Stream.generate(
            () ->
                random
                    .ints(random.nextInt(1 << random.nextInt(8)), 1, 41)
                    .mapToObj(bound -> "w" + random.nextInt(bound))
                    .collect(Collectors.joining(" ", "{'t':'", "'}")))
        .limit(count)
        .toList();
  }
}
