package dev.shardlab.search;

import com.carrotsearch.hppc.LongIntHashMap;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.GlobalOrdinals;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.ShardContext;
import org.jspecify.annotations.Nullable;

/** {@code collapse}: groups a shard's hits by their value of a field. */
final class Collapser {
  private static final int WITHOUT_VALUE = 0;

  private final Field field;
  private final Column[] columns;
  private final @Nullable GlobalOrdinals ordinals;
  private final LongIntHashMap groups = new LongIntHashMap();

  Collapser(String path, ShardContext context, Matches matches) {
    Field mapped = context.reader().field(path);
    if (mapped == null) {
      throw EngineException.illegalArgument(
          "no mapping found for `" + path + "` in order to collapse on");
    }
    if (!mapped.supports(Capability.COLLAPSE)) {
      throw EngineException.illegalArgument(
          "collapse is not supported for the field [%s] of the type [%s]"
              .formatted(path, mapped.typeName()));
    }
    mapped.requireDocValues();

    this.field = mapped;
    this.ordinals = field.encoding().hasDictionary() ? context.reader().ordinals(field) : null;
    this.columns = new Column[context.reader().segmentCount()];
    for (int segment = 0; segment < columns.length; segment++) {
      Column column = context.reader().docValues(segment, field);
      columns[segment] = column;
      if (column.isMultiValued()) {
        DocSets.forEach(matches.hitSet(segment), doc -> requireOneValue(column, doc));
      }
    }
  }

  /** Numbers the groups in the order in which they first occur. */
  int numberOf(int segment, int doc) {
    int index = columns[segment].start(doc);
    if (index == columns[segment].end(doc)) {
      return WITHOUT_VALUE;
    }
    long stored = columns[segment].value(index);
    long value = ordinals == null ? stored : ordinals.global(segment, (int) stored);
    int group = groups.getOrDefault(value, WITHOUT_VALUE);
    if (group == WITHOUT_VALUE) {
      group = groups.size() + 1;
      groups.put(value, group);
    }
    return group;
  }

  RankedDoc label(RankedDoc head) {
    return head.inGroup(value(head));
  }

  private void requireOneValue(Column column, int doc) {
    if (column.end(doc) - column.start(doc) > 1) {
      throw EngineException.illegalArgument(
          "failed to collapse on [" + field.path() + "]: it must be single valued");
    }
  }

  private JsonNode value(RankedDoc head) {
    Column column = columns[head.segment()];
    int index = column.start(head.doc());
    if (index == column.end(head.doc())) {
      return NullNode.getInstance();
    }
    long value = column.value(index);
    return TextNode.valueOf(
        field.encoding().hasDictionary()
            ? column.dictionary().term((int) value).utf8ToString()
            : Long.toString(value));
  }
}
