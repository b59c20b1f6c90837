package dev.shardlab.search;

import com.carrotsearch.hppc.LongIntHashMap;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.GlobalOrdinals;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.sort.Ranked;
import dev.shardlab.hits.sort.Ranker;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code collapse}: ranks only the first document for each value of a field. */
final class Collapser {
  private static final int WITHOUT_VALUE = 0;

  private final ShardContext context;
  private final Field field;
  private final LongIntHashMap groups = new LongIntHashMap();

  Collapser(String path, ShardContext context) {
    Field mapped = context.field(path);
    if (mapped == null) {
      throw EngineException.illegalArgument(
          "no mapping found for `" + path + "` in order to collapse on");
    }
    FieldType type = mapped.type();
    if (!(type instanceof FieldType.Keyword || type instanceof FieldType.Numeric)) {
      throw EngineException.illegalArgument(
          "collapse is not supported for the field ["
              + path
              + "] of the type ["
              + mapped.typeName()
              + "]");
    }
    mapped.requireDocValues();
    this.context = context;
    this.field = mapped;
  }

  List<Ranked> rank(Matches matches, ShardSort sort, int size, long @Nullable [] cursor) {
    Ranker ranker = new Ranker(sort, 1, cursor);
    for (int segment = 0; segment < context.snapshot().segments().size(); segment++) {
      context.checkDeadline();
      int[] docs = DocSets.toArray(matches.hitSet(segment));
      int[] buckets = groupsOf(segment, docs);
      ranker.collect(segment, docs, buckets, docs.length, groups.size() + 1);
    }
    return ranker.rankedAcrossBuckets(size).stream()
        .map(head -> head.inGroup(value(head)))
        .toList();
  }

  private int[] groupsOf(int segment, int[] docs) {
    Column column = context.snapshot().docValues(segment, field);
    GlobalOrdinals ordinals = field.encoding().hasDictionary() ? context.ordinals(field) : null;
    int[] buckets = new int[docs.length];
    int[] groupOfTerm = new int[column.dictionary().size()];
    for (int i = 0; i < docs.length; i++) {
      int start = column.start(docs[i]);
      int count = column.end(docs[i]) - start;
      if (count > 1) {
        throw EngineException.illegalArgument(
            "failed to collapse on [" + field.path() + "]: it must be single valued");
      }
      if (count == 1) {
        long value = column.value(start);
        if (ordinals != null && groupOfTerm[(int) value] == WITHOUT_VALUE) {
          groupOfTerm[(int) value] = group(ordinals.global(segment, (int) value));
        }
        buckets[i] = ordinals == null ? group(value) : groupOfTerm[(int) value];
      }
    }
    return buckets;
  }

  private int group(long value) {
    int group = groups.getOrDefault(value, WITHOUT_VALUE);
    if (group == WITHOUT_VALUE) {
      group = groups.size() + 1;
      groups.put(value, group);
    }
    return group;
  }

  private JsonNode value(Ranked head) {
    Column column = context.snapshot().docValues(head.segment(), field);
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
