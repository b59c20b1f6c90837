package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.CompletionContext;
import dev.shardlab.field.Completions;
import dev.shardlab.field.ValueType;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.MemoryIndexWriter;
import dev.shardlab.query.plan.MemoryIndexWriter.Built;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardReader;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.suggest.document.Completion912PostingsFormat;
import org.apache.lucene.search.suggest.document.ContextSuggestField;
import org.apache.lucene.search.suggest.document.SuggestField;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A segment's inputs of one completion field in Lucene's suggester, built when first needed. */
final class CompletionIndex {
  private static final FieldDataCache.Key<Built> INDEX =
      new FieldDataCache.Key<>(Built::sizeInBytes);

  private final Field field;
  private final Completions completions;
  private final ShardReader shard;
  private final Segment segment;

  private CompletionIndex(
      Field field, Completions completions, ShardContext context, Segment segment) {
    this.field = field;
    this.completions = completions;
    this.shard = context.reader();
    this.segment = segment;
  }

  /** It has the segment's document numbers, and knows how many of them are deleted. */
  static LeafReader of(Field field, Completions completions, ShardContext context, int position) {
    Segment segment = context.reader().segment(position);
    Built built =
        context
            .reader()
            .indexed(position, field)
            .cached()
            .get(
                INDEX,
                context.budget(),
                segment.column(completions.column()).sizeInBytes(),
                () -> {
                  PostingsFormat format = new Completion912PostingsFormat();
                  Codec codec =
                      new Lucene912Codec() {
                        @Override
                        public PostingsFormat getPostingsFormatForField(String name) {
                          return format;
                        }
                      };
                  return MemoryIndexWriter.build(
                      segment.column(completions.column()),
                      field.textSearch().indexAnalyzer(),
                      codec,
                      context.budget().breaker(),
                      new CompletionIndex(field, completions, context, segment)::input);
                });
    LeafReader reader = built.reader().leaves().get(0).reader();
    FixedBitSet live = context.reader().snapshot().live(position);
    return live == null
        ? reader
        : new FilterLeafReader(reader) {
          @Override
          public Bits getLiveDocs() {
            return live;
          }

          @Override
          public int numDocs() {
            return live.cardinality();
          }

          @Override
          public @Nullable CacheHelper getCoreCacheHelper() {
            return null;
          }

          @Override
          public @Nullable CacheHelper getReaderCacheHelper() {
            return null;
          }
        };
  }

  /** Lucene has one kind of context, so each starts with the place of its mapping. */
  static String typed(int place, String context) {
    return (char) place + context;
  }

  /** Null if the field has contexts and this input has none. */
  private @Nullable IndexableField input(int doc, BytesRef stored) {
    JsonNode entry = Json.parse(stored.utf8ToString());
    String input = entry.path(Completions.INPUT).asText();
    int weight = entry.path(Completions.WEIGHT).asInt();
    if (completions.contexts().isEmpty()) {
      return new SuggestField(field.path(), input, weight);
    }
    Set<CharSequence> contexts = contexts(entry, doc);
    return contexts.isEmpty()
        ? null
        : new ContextSuggestField(field.path(), input, weight) {
          @Override
          protected Iterable<CharSequence> contexts() {
            return contexts;
          }
        };
  }

  private Set<CharSequence> contexts(JsonNode entry, int doc) {
    Set<CharSequence> found = new LinkedHashSet<>();
    for (int place = 0; place < completions.contexts().size(); place++) {
      CompletionContext context = completions.contexts().get(place);
      for (JsonNode value : entry.path(Completions.CONTEXTS).path(context.name())) {
        found.add(typed(place, value.asText()));
      }
      Field source = context.path() == null ? null : shard.field(context.path());
      if (source != null) {
        if (source.type().valueType()
            != (context.isGeo() ? ValueType.GEO_POINT : ValueType.STRING)) {
          throw EngineException.illegalArgument(
              "field [%s] of type [%s] cannot give the context [%s]"
                  .formatted(source.path(), source.typeName(), context.name()));
        }
        Column values = segment.column(source.path());
        for (int index = values.start(doc); index < values.end(doc); index++) {
          long value = values.value(index);
          found.add(
              typed(
                  place,
                  context.isGeo()
                      ? context.geohash(value)
                      : values.dictionary().term((int) value).utf8ToString()));
        }
      }
    }
    return found;
  }
}
