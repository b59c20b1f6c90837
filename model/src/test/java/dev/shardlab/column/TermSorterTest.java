package dev.shardlab.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SortedSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermSorterTest {
  private static final byte[] LETTERS = {0, (byte) 0xFF, 1, 'a', (byte) 0x80};

  @ParameterizedTest
  @CsvSource({"0, 0, 1", "20, 0, 5", "5000, 0, 2", "5000, 5, 5", "200, 6, 1", "100, 100000, 3"})
  void terms_comeInUnsignedOrder_whateverTheyShare(int count, int sharedBytes, int letters) {
    SplittableRandom random = new SplittableRandom(count);
    TermTable table = new TermTable();
    SortedSet<BytesRef> expected = new TreeSet<>();
    for (int i = 0; i < count; i++) {
      byte[] term = new byte[sharedBytes + random.nextInt(60)];
      Arrays.fill(term, (byte) 'x');
      for (int at = sharedBytes; at < term.length; at++) {
        term[at] = LETTERS[random.nextInt(letters)];
      }
      table.add(new BytesRef(term));
      expected.add(new BytesRef(term));
    }

    Dictionary sorted = table.sort(new int[table.size()]);

    assertThat(IntStream.range(0, sorted.size()).mapToObj(sorted::term).toList())
        .isEqualTo(expected.stream().toList());
  }
}
