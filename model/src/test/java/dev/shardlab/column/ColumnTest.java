package dev.shardlab.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.memory.SearchBudget;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.RegExp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTest {
  @Property(seed = "1", tries = 60)
  void numbers_ofAnyWidthAndShape_answerAsPlainListsDo(@ForAll long seed) {
    Random random = new Random(seed);
    int shift = random.nextInt(Long.SIZE);
    List<List<Long>> docs = docs(random, () -> random.nextLong() >> shift);
    Column column = numbers(docs);
    long from = random.nextLong() >> shift;
    long to = random.nextLong() >> shift;

    assertThat(IntStream.range(0, docs.size()).mapToObj(doc -> values(column, doc)).toList())
        .isEqualTo(docs.stream().map(values -> values.stream().sorted().toList()).toList());
    assertFilters(column, docs, from, to, List.of(column.min()));
    assertMatches(column.matching(value -> value % 3 == 0), docs, value -> value % 3 == 0);

    assertMatches(column.present(), docs, value -> true);
    int[] counts = fieldData(column, Shortcuts.AUTOMATIC).docCounts();
    for (int offset = 0; counts != null && offset < Math.min(counts.length, 20); offset++) {
      long value = column.min() + offset;
      assertThat(counts[offset])
          .isEqualTo(docs.stream().filter(values -> values.contains(value)).count());
    }
  }

  @Property(seed = "3", tries = 60)
  void fewValues_commonAndRare_areLookedUpAsAScanFindsThem(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<Long> skewed = () -> (long) Math.exp(random.nextDouble(7)) - 3;
    List<List<Long>> docs = docs(random, skewed);
    Column column = numbers(docs);
    long from = skewed.get();
    long to = random.nextBoolean() ? from : skewed.get();
    List<Long> wanted = Stream.generate(skewed).limit(random.nextInt(9)).sorted().toList();

    assertFilters(column, docs, from, to, wanted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.*", ".*12.*", "[2-4]*5", "", "3?3?3?", "66666.+", "(1|22).{2}", "x"})
  void aWalk_acceptsTheTermsThatTheAutomatonDoes(String pattern) {
    Random random = new Random(4);
    Supplier<String> term =
        () -> Integer.toString(random.nextInt(1 << random.nextInt(20)), 7).substring(1);
    Dictionary terms =
        terms(Stream.generate(() -> List.of(term.get())).limit(3_000).toList()).dictionary();
    var automaton = new ByteRunAutomaton(new RegExp(pattern).toAutomaton());

    assertThat(TermWalk.accepted(terms, automaton))
        .containsExactly(
            IntStream.range(0, terms.size())
                .filter(ordinal -> terms.term(ordinal).utf8ToString().matches(pattern))
                .asLongStream()
                .toArray());
  }

  @Property(seed = "2", tries = 30)
  void terms_mergedAndGathered_stayWithTheirDocuments(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<String> term = () -> Integer.toString(random.nextInt(3_000), 7);
    List<List<String>> first = docs(random, term);
    List<List<String>> second = docs(random, term);
    int[] odd = IntStream.range(0, first.size()).filter(doc -> doc % 2 == 1).toArray();
    int[] all = IntStream.range(0, second.size()).toArray();
    List<List<String>> expected =
        Stream.concat(IntStream.of(odd).mapToObj(first::get), second.stream())
            .map(terms -> terms.stream().distinct().sorted().toList())
            .toList();

    Column merged = Column.merge(List.of(terms(first), terms(second)), List.of(odd, all));

    assertThat(strings(merged)).isEqualTo(expected);
    assertThat(merged.dictionary().size())
        .isEqualTo(expected.stream().flatMap(List::stream).distinct().count());
    assertThat(strings(terms(first).gather(odd))).isEqualTo(expected.subList(0, odd.length));
  }

  @Test
  void aSmallRange_takesOneByteADocument() {
    ColumnBuilder builder = new ColumnBuilder();
    IntStream.range(0, 10_000).forEach(doc -> builder.add(doc, 1_700_000_000_000L + doc % 200));

    assertThat(builder.build(10_000).sizeInBytes()).isLessThan(10_100);
  }

  @Test
  void aRarelyFilledField_takesLittleForTheDocumentsWithout() {
    ColumnBuilder builder = new ColumnBuilder();
    IntStream.range(0, 10).forEach(i -> builder.add(i * 10_000, i));

    assertThat(builder.build(100_000).sizeInBytes()).isLessThan(20_000);
  }

  private static <T> List<List<T>> docs(Random random, Supplier<T> value) {
    int oneIn = random.nextInt(3) == 0 ? 30 : 1;
    int least = random.nextInt(2);
    int most = least + random.nextInt(3);
    return Stream.generate(
            () ->
                Stream.generate(value)
                    .limit(random.nextInt(oneIn) > 0 ? 0 : random.nextInt(least, most + 1))
                    .toList())
        .limit(random.nextInt(2_500))
        .toList();
  }

  private static Column numbers(List<List<Long>> docs) {
    ColumnBuilder builder = new ColumnBuilder();
    IntStream.range(0, docs.size())
        .forEach(doc -> docs.get(doc).forEach(value -> builder.add(doc, value)));
    return builder.build(docs.size());
  }

  private static Column terms(List<List<String>> docs) {
    ColumnBuilder builder = new ColumnBuilder();
    IntStream.range(0, docs.size())
        .forEach(doc -> docs.get(doc).forEach(term -> builder.add(doc, new BytesRef(term))));
    return builder.build(docs.size());
  }

  private static List<Long> values(Column column, int doc) {
    return IntStream.range(column.start(doc), column.end(doc)).mapToObj(column::value).toList();
  }

  private static List<List<String>> strings(Column column) {
    return IntStream.range(0, column.docCount())
        .mapToObj(
            doc ->
                values(column, doc).stream()
                    .map(ordinal -> column.dictionary().term(ordinal.intValue()).utf8ToString())
                    .toList())
        .toList();
  }

  private static FieldData fieldData(Column column, Shortcuts shortcuts) {
    return new FieldData(
        column,
        Encoding.LONG,
        new FieldDataCache(0).entry("f", false),
        SearchBudget.unlimited(),
        shortcuts);
  }

  /** By a scan, by the inverted index, and by block summaries. */
  private static void assertFilters(
      Column column, List<List<Long>> docs, long from, long to, List<Long> wanted) {
    for (Set<Shortcut> off :
        List.of(Shortcuts.OFF.off(), Set.<Shortcut>of(), Set.of(Shortcut.INVERTED_INDEX))) {
      FieldData data = fieldData(column, new Shortcuts(off, true, taken -> {}));
      assertMatches(data.between(from, to).bits(), docs, value -> from <= value && value <= to);
      assertMatches(
          data.anyOf(wanted.stream().mapToLong(Long::longValue).toArray()).bits(),
          docs,
          wanted::contains);
    }
  }

  private static void assertMatches(FixedBitSet actual, List<List<Long>> docs, LongPredicate test) {
    assertThat(IntStream.range(0, actual.length()).mapToObj(actual::get).toList())
        .isEqualTo(docs.stream().map(values -> values.stream().anyMatch(test::test)).toList());
  }
}
