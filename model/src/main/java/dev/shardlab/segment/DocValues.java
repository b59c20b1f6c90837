package dev.shardlab.segment;

import dev.shardlab.analysis.Tokens;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.Flattened;
import dev.shardlab.mapping.MetaFields;
import java.util.function.IntFunction;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** The columns that are worked out at first use, not stored: fielddata, ids and constants. */
final class DocValues {
  private record Constant(String value) {}

  private record Keyed(String path) {}

  private record Fielddata(String path, FieldType.FrequencyFilter filter) {}

  private DocValues() {}

  static Column of(Segment segment, Field field, String indexName) {
    if (field.type() instanceof FieldType.Text text) {
      Fielddata key = new Fielddata(field.path(), text.fielddataFilter());
      return segment.derived(key, () -> filter(analyse(segment, field), key.filter()));
    } else if (field.type() instanceof FieldType.Constant constant && constant.value() != null) {
      return constant(segment, constant.value());
    } else if (field.container() != null) {
      Field container = field.container();
      return segment.derived(
          new Keyed(field.path()), () -> keyed(segment, container, field.path()));
    } else if (field.path().equals(MetaFields.INDEX)) {
      return constant(segment, indexName);
    } else if (field.path().equals(MetaFields.ID)) {
      return segment.derived(
          MetaFields.ID, () -> terms(segment, doc -> segment.ids().get(segment.rootOf(doc))));
    }
    return segment.column(field.path());
  }

  private static Column constant(Segment segment, String value) {
    BytesRef term = new BytesRef(value);
    return segment.derived(new Constant(value), () -> terms(segment, doc -> term));
  }

  private static Column terms(Segment segment, IntFunction<BytesRef> termOf) {
    ColumnBuilder column = new ColumnBuilder();
    for (int doc = 0; doc < segment.docCount(); doc++) {
      column.add(doc, termOf.apply(doc));
    }
    return column.build(segment.docCount());
  }

  private static Column keyed(Segment segment, Field container, String path) {
    Column pairs = segment.column(Flattened.pairs(container).path());
    BytesRef prefix = Flattened.pair(path.substring(container.path().length() + 1), "");
    ColumnBuilder values = new ColumnBuilder();
    for (int doc = 0; doc < pairs.docCount(); doc++) {
      for (int index = pairs.start(doc); index < pairs.end(doc); index++) {
        BytesRef pair = pairs.dictionary().term((int) pairs.value(index));
        if (StringHelper.startsWith(pair, prefix)) {
          values.add(
              doc,
              new BytesRef(pair.bytes, pair.offset + prefix.length, pair.length - prefix.length));
        }
      }
    }
    return values.build(pairs.docCount());
  }

  private static Column analyse(Segment segment, Field field) {
    Column texts = segment.column(field.path());
    Analyzer analyzer = field.indexAnalyzer();
    ColumnBuilder terms = new ColumnBuilder();
    for (int next = 0; next < texts.docCount(); next++) {
      int doc = next;
      for (int index = texts.start(doc); index < texts.end(doc); index++) {
        String text = texts.dictionary().term((int) texts.value(index)).utf8ToString();
        Tokens.forEach(analyzer, text, term -> terms.add(doc, term));
      }
    }
    return terms.build(texts.docCount());
  }

  private static Column filter(Column terms, FieldType.FrequencyFilter filter) {
    if (filter.min() <= 0 && filter.max() >= Integer.MAX_VALUE) {
      return terms;
    }
    int docCount = terms.present().cardinality();
    int[] frequencies = terms.docCounts();
    if (frequencies == null || docCount < filter.minSegmentSize()) {
      return terms;
    }
    int min = (int) (filter.min() > 1 ? filter.min() : docCount * filter.min());
    int max = (int) (filter.max() > 1 ? filter.max() : docCount * filter.max());
    ColumnBuilder kept = new ColumnBuilder();
    for (int doc = 0; doc < terms.docCount(); doc++) {
      for (int index = terms.start(doc); index < terms.end(doc); index++) {
        int ordinal = (int) terms.value(index);
        if (frequencies[ordinal] >= min && frequencies[ordinal] <= max) {
          kept.add(doc, terms.dictionary().term(ordinal));
        }
      }
    }
    return kept.build(terms.docCount());
  }
}
