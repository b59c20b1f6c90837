package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** {@code docvalue_fields}: a hit's values as its columns hold them, sorted. */
final class DocValueFields {
  private record Shown(String name, Field field, ValueFormat format) {}

  private final ShardReader shard;
  private final boolean signedOrder;
  private final List<Shown> fields = new ArrayList<>();

  DocValueFields(List<FetchOptions.FieldAndFormat> wanted, ShardContext context) {
    this.shard = context.reader();
    this.signedOrder = context.engine().has(HitsTraits.UNSIGNED_DOC_VALUES_IN_SIGNED_ORDER);
    for (FetchOptions.FieldAndFormat entry : wanted) {
      shard
          .snapshot()
          .mapping()
          .matching(entry.pattern())
          .forEach((name, field) -> add(name, field, entry, context));
    }
    long unmapped =
        context.engine().has(HitsTraits.COUNTS_UNMAPPED_DOC_VALUE_FIELDS)
            ? wanted.stream()
                .map(FetchOptions.FieldAndFormat::pattern)
                .filter(name -> !name.contains("*") && shard.mapping().matching(name).isEmpty())
                .count()
            : 0;
    IndexLimits.checkFields(
        context, Setting.MAX_DOCVALUE_FIELDS, fields.size() + (int) unmapped, "docvalue_fields");
  }

  void show(StoredHit hit, ObjectNode into) {
    fields.forEach(
        shown -> {
          shard.runtime().requireValues(hit.segment(), shown.field(), hit.doc());
          Column column = shard.fieldData(hit.segment(), shown.field()).column();
          for (long stored : inShownOrder(column, hit.doc(), shown.field())) {
            into.withArrayProperty(shown.name())
                .add(value(stored, column, shown.field().encoding(), shown.format()));
          }
        });
  }

  private long[] inShownOrder(Column column, int doc, Field field) {
    long flip = signedOrder && field.encoding().equals(Encoding.UNSIGNED_LONG) ? Long.MIN_VALUE : 0;
    LongStream values =
        IntStream.range(column.start(doc), column.end(doc)).mapToLong(column::value);
    return values.map(value -> value ^ flip).sorted().map(value -> value ^ flip).toArray();
  }

  private void add(
      String name, Field field, FetchOptions.FieldAndFormat entry, ShardContext context) {
    if ((field.isMetadata() && !name.equals(entry.pattern())) || !context.seesDocValuesOf(field)) {
      return;
    }
    field.requireDocValues();
    if (!field.supports(Capability.DOCVALUE_FIELDS)) {
      throw EngineException.unsupported(
          "[docvalue_fields] on the " + field.typeName() + " field [" + name + "]");
    }
    if (context.engine().has(HitsTraits.ONE_FORMAT_FOR_EACH_DOC_VALUE_FIELD)) {
      fields.removeIf(shown -> shown.name().equals(name));
    }
    fields.add(new Shown(name, field, field.format(entry.format(), null).on(context.engine())));
  }

  static JsonNode value(long stored, Column column, Encoding encoding, ValueFormat format) {
    if (encoding.hasDictionary()) {
      return TextNode.valueOf(format.format(column.dictionary().term((int) stored)));
    }
    return encoding.isFloatingPoint()
        ? format.toJson(encoding.toDouble(stored))
        : format.toJson(stored);
  }
}
