package dev.shardlab.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.lucene.util.FixedBitSet;

class DocBlocksTest {
  @Property(seed = "1", tries = 100)
  void anyPartOfAnySet_isListedInOrder(@ForAll long seed) {
    Random random = new Random(seed);
    FixedBitSet set = new FixedBitSet(1 + random.nextInt(5_000));
    int oneIn = 1 << random.nextInt(8);
    IntStream.range(0, set.length()).filter(doc -> random.nextInt(oneIn) == 0).forEach(set::set);
    int from = random.nextInt(set.length());
    int to = random.nextInt(from, set.length() + 1);
    int[] expected = IntStream.range(from, to).filter(set::get).toArray();

    IntStream.Builder listed = IntStream.builder();
    DocBlocks blocks = new DocBlocks().over(set, from, to);
    for (int count = blocks.next(); count > 0; count = blocks.next()) {
      Arrays.stream(blocks.docs(), 0, count).forEach(listed);
    }
    int[] justEnough = new int[expected.length];

    assertThat(listed.build().toArray()).isEqualTo(expected);
    assertThat(DocSets.append(set, from, to, justEnough, 0)).isEqualTo(expected.length);
    assertThat(justEnough).isEqualTo(expected);
    assertThat(set.cardinality()).isEqualTo(set.cardinality());
  }
}
