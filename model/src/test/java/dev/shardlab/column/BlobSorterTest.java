package dev.shardlab.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlobSorterTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 20, 5_000})
  void prefixesZerosAndHighBytes_sortAsUnsignedBytes(int count) {
    Random random = new Random(count);
    PackedBlobs blobs = new PackedBlobs();
    for (int blob = 0; blob < count; blob++) {
      byte[] bytes = new byte[random.nextInt(25)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) (random.nextInt(6) == 0 ? random.nextInt(3) - 1 : 0);
      }
      blobs.add(new BytesRef(bytes));
    }
    BlobSorter sorted = BlobSorter.sort(blobs, count);
    List<BytesRef> expected = IntStream.range(0, count).mapToObj(blobs::get).sorted().toList();
    for (int place = 0; place < count; place++) {
      assertThat(blobs.get(sorted.blobAt(place))).isEqualTo(expected.get(place));
      assertThat(sorted.repeatsPrevious(place))
          .isEqualTo(place > 0 && expected.get(place).equals(expected.get(place - 1)));
    }
  }
}
