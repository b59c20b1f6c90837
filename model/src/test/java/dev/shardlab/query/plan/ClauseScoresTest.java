package dev.shardlab.query.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.query.Scored;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClauseScoresTest {
  private static final int DOCS = 300;

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 0.25", "8, 1", "9, 1", "20, 0", "20, 0.5"})
  void fewClausesOrMany_giveTheBestPlusAShareOfTheRest(int clauseCount, float share) {
    Random random = new Random(clauseCount);
    ClauseScores scores = new ClauseScores(share);
    FixedBitSet any = new FixedBitSet(DOCS);
    List<float[]> byDoc = new ArrayList<>();
    for (int clause = 0; clause < clauseCount; clause++) {
      float[] own = new float[DOCS];
      FixedBitSet docs = new FixedBitSet(DOCS);
      random.ints(DOCS / 3, 0, DOCS).forEach(docs::set);
      any.or(scores.add(Scored.computed(docs, doc -> own[doc] = 1 + 9 * random.nextFloat())));
      byDoc.add(own);
    }

    Scored combined = scores.of(any, false);

    for (int doc : IntStream.range(0, DOCS).filter(any::get).toArray()) {
      var all = byDoc.stream().mapToDouble(own -> own[doc]).summaryStatistics();
      assertThat(combined.score(doc))
          .isEqualTo((float) (all.getMax() + (all.getSum() - all.getMax()) * share));
    }
  }
}
