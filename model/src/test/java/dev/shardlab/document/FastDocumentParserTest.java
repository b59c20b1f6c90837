package dev.shardlab.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fast path duels the general parser. */
class FastDocumentParserTest {
  private static final String MAPPING =
      """
      {'properties': {
        'word': {'type': 'keyword'}, 'short': {'type': 'keyword', 'ignore_above': 3},
        'lower': {'type': 'keyword', 'normalizer': 'lowercase'},
        'text': {'type': 'text', 'fields': {'raw': {'type': 'keyword', 'ignore_above': 5}}},
        'byte': {'type': 'byte'}, 'long': {'type': 'long'}, 'unsigned': {'type': 'unsigned_long'},
        'half': {'type': 'half_float'}, 'float': {'type': 'float'}, 'double': {'type': 'double'},
        'both': {'type': 'double', 'fields': {'narrow': {'type': 'float'}}},
        'lenient': {'type': 'integer', 'ignore_malformed': true, 'null_value': 7},
        'scaled': {'type': 'scaled_float', 'scaling_factor': 10}, 'flag': {'type': 'boolean'},
        'date': {'type': 'date'}, 'nanos': {'type': 'date_nanos'}, 'ip': {'type': 'ip'},
        'point': {'type': 'geo_point'}, 'span': {'type': 'long_range'}, 'flat': {'type': 'flattened'},
        'shape': {'type': 'geo_shape'}, 'alias': {'type': 'alias', 'path': 'word'},
        'copied': {'type': 'keyword', 'copy_to': 'word'}, 'adds': {'type': 'keyword', 'copy_to': 'new'},
        'off': {'type': 'object', 'enabled': false},
        'object': {'properties': {'word': {'type': 'keyword'}, 'long': {'type': 'long'}}},
        'nested': {'type': 'nested', 'properties': {'word': {'type': 'keyword'}}}}}""";

  private static final List<String> NAMES =
      List.of(
          """
          word short lower text byte long unsigned half float double both lenient scaled flag date
          nanos ip point span flat shape alias copied adds off object nested object.word unmapped"""
              .split("\\s"));

  private static final List<String> VALUES =
      List.of(
          """
          '' 'a' 'Abcd' 'abcdefg' 'é€日' '😀' 'ऄ' 'a\\nb' '\\u00e9' '12' 'true' '10.0.0.1' '::1' '1,2'
          '2026-01-05T10:11:12.345Z' '2026-13-01' 0 -0 -0.0 00 01 7 -7 300 1.5 -1.5 1. .5 - +1 1e3 1E-2
          1.5x 16777217 1767225600000 9007199791611905 9223372036854775808 0.30000000000000004
          1.00000017881393432617187499 70000.5 true false null nul truer [] [[1],2] [1,2] [1,] {}
          {'lat':1,'lon':2} {'gte':1} {'word':'a','long':1} {'word':'a','word':'b'} {'word':1,}
          [{'word':'a'},{'word':'b'}] [[{'other':1}]] /**/1"""
              .split("\\s"));

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @EnumSource(names = {"ES8", "OS2"})
  void everyValueInEveryField_isReadAsTheGeneralParserReadsIt(Engine engine) {
    List<byte[]> sources = new ArrayList<>();
    for (String name : NAMES) {
      for (String value : VALUES) {
        sources.add(bytes("{'" + name + "':" + value + "}"));
        sources.add(bytes("{ '" + name + "' : [ " + value + " , " + value + " ] , 'byte':1 }"));
      }
    }
    duel(TestShards.mapping(engine, "{}", MAPPING), sources);
  }

  @Test
  void randomDocuments_wholeOrDamaged_areReadAsTheGeneralParserReadsThem() {
    List<byte[]> sources = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      for (int left = random.nextInt(4); left > 0; left--) {
        members.add(
            "'" + oneOf(NAMES.subList(0, i % 2 == 0 ? 4 : NAMES.size())) + "':" + oneOf(VALUES));
      }
      byte[] source = bytes(members.toString());
      if (random.nextBoolean()) {
        source[random.nextInt(source.length)] = (byte) random.nextInt(256);
      }
      sources.add(source);
    }
    duel(TestShards.mapping(Engine.ES7, "{'shardlab.loaded_fields': '*t*'}", MAPPING), sources);
  }

  @Test
  void limitsOfDepthAndLength_holdOnTheFastPathToo() {
    List<byte[]> sources = new ArrayList<>();
    for (int over = -3; over <= 1; over++) {
      String deep = "[".repeat(200 + over) + "]".repeat(200 + over);
      sources.add(bytes("{'object':{'word':" + deep + "}}"));
      sources.add(bytes("{'word':'" + "x".repeat(32_766 + over) + "'}"));
    }
    duel(TestShards.mapping(Engine.ES7, "{}", MAPPING), sources);
  }

  private static void duel(Mapping mapping, List<byte[]> sources) {
    DocumentParser fast = new DocumentParser(mapping);
    DocumentParser general = new DocumentParser(mapping);
    int taken = 0;
    for (byte[] bytes : sources) {
      BytesRef source = new BytesRef(bytes, 1, bytes.length - 2);
      assertThat(outcome(() -> fast.parse("1", source)))
          .as(new String(bytes, UTF_8))
          .isEqualTo(outcome(() -> general.parseGenerally("1", source)));
      taken += fast.parseFast("1", source) == null ? 0 : 1;
    }
    assertThat(taken).isGreaterThan(sources.size() / 5);
  }

  private static String outcome(Supplier<ParsedDocument> parse) {
    ParsedDocument document;
    try {
      document = parse.get();
    } catch (EngineException e) {
      return e.reason();
    }
    Map<String, ColumnBuilder> columns = new TreeMap<>();
    document.writeTo(columns, 0);
    StringBuilder text = new StringBuilder(document.mappingUpdate() + " " + document.ignored());
    int docCount = document.nestedCount() + 1;
    columns.forEach(
        (path, column) -> describe(column.build(docCount), docCount, text.append(path)));
    return text.toString();
  }

  private static void describe(Column column, int docCount, StringBuilder text) {
    for (int doc = 0; doc < docCount; doc++) {
      for (int index = column.start(doc); index < column.end(doc); index++) {
        long value = column.value(index);
        text.append(" " + doc + ":")
            .append(
                column.dictionary().size() == 0 ? value : column.dictionary().term((int) value));
      }
    }
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** With a byte on either side, since a source is a slice of a larger body. */
  private static byte[] bytes(String json) {
    return TestShards.json("'" + json + "'").getBytes(UTF_8);
  }
}
