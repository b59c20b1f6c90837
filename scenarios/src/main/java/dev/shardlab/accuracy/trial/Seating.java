package dev.shardlab.accuracy.trial;

import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.routing.Routing;
import dev.shardlab.segment.Segment;
import dev.shardlab.settings.Settings;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Layout} settles about each document before chance has its say. Shards are numbered
 * in the order in which a search takes them: by shard, then by index.
 *
 * @param seats for each document in order of arrival, its shard or, if its id is still to be drawn,
 *     the complement of its index; null if they all go anywhere in one index
 */
record Seating(List<String> indices, int @Nullable [] seats) {
  private static final int MOST_SHARDS = 20_000;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long DAY_NANOS = Duration.ofDays(1).toNanos();

  static Seating of(Corpus corpus, Setup setup) {
    Segment segment = corpus.segment();
    Layout layout = setup.layout();
    Routing routing = routing(corpus.mapping().settings(), setup.shards());
    boolean routed = segment.column(MetaFields.ROUTING).valueCount() > 0;
    IntUnaryOperator own =
        doc -> routing.shard(segment.id(doc), routed ? segment.routing(doc) : null);
    IntUnaryOperator generated =
        doc -> routed && segment.routing(doc) != null ? own.applyAsInt(doc) : ~0;
    return switch (layout.kind()) {
      case RANDOM -> routed ? inOneIndex(corpus, generated) : inOneIndex(corpus, null);
      case IDS -> inOneIndex(corpus, own);
      case ROUTING -> inOneIndex(corpus, byValue(corpus, layout, routing));
      case DAILY, MONTHLY -> byTime(corpus, setup, generated);
    };
  }

  boolean leavesAnyToChance() {
    return seats == null || Arrays.stream(seats).anyMatch(seat -> seat < 0);
  }

  private static Seating inOneIndex(Corpus corpus, @Nullable IntUnaryOperator seatOfDoc) {
    return new Seating(List.of(corpus.name()), seatOfDoc == null ? null : seats(corpus, seatOfDoc));
  }

  private static int[] seats(Corpus corpus, IntUnaryOperator seatOfDoc) {
    int[] seats = new int[corpus.size()];
    Arrays.parallelSetAll(seats, position -> seatOfDoc.applyAsInt(corpus.doc(position)));
    return seats;
  }

  private static Routing routing(Settings settings, int shards) {
    Routing own = Routing.of(settings);
    return own.shards() == shards
        ? own
        : new Routing(shards, Routing.of(shards).routingShards(), own.partitionSize());
  }

  /** A document without the field has no routing value, and goes by its id. */
  private static IntUnaryOperator byValue(Corpus corpus, Layout layout, Routing routing) {
    Field field = field(corpus, layout);
    Column column = corpus.segment().column(field.path());
    ValueFormat format = field.format(null, null);
    IntFunction<String> text;
    if (field.encoding().hasDictionary()) {
      text = index -> format.format(column.dictionary().term((int) column.value(index)));
    } else if (field.encoding().isNumber() && !field.encoding().isFloatingPoint()) {
      text = index -> format.format(column.value(index));
    } else {
      throw refusal(layout, "must hold strings or whole numbers, not " + field.typeName());
    }
    return doc ->
        routing.shard(
            corpus.segment().id(doc),
            column.start(doc) == column.end(doc) ? null : text.apply(column.start(doc)));
  }

  private static Seating byTime(Corpus corpus, Setup setup, IntUnaryOperator seatInIndex) {
    Layout layout = setup.layout();
    Field field = field(corpus, layout);
    if (!(field.type() instanceof FieldType.Date date)) {
      throw refusal(layout, "must be a date, not " + field.typeName());
    }
    Column column = corpus.segment().column(field.path());
    if (column.valueCount() < corpus.size()) {
      throw refusal(layout, "is missing from some documents, which would have no index");
    }
    long unit = date.nanos() ? DAY_NANOS : DAY_MILLIS;
    IntUnaryOperator firstDay =
        doc -> {
          LocalDate day =
              LocalDate.ofEpochDay(Math.floorDiv(column.value(column.start(doc)), unit));
          return (int)
              (layout.kind() == Layout.Kind.DAILY ? day : day.withDayOfMonth(1)).toEpochDay();
        };
    int[] days = Arrays.stream(seats(corpus, firstDay)).distinct().sorted().toArray();
    if ((long) days.length * setup.shards() > MOST_SHARDS) {
      throw refusal(
          layout, "gives " + days.length + " indices, with over " + MOST_SHARDS + " shards in all");
    }
    return new Seating(
        Arrays.stream(days)
            .mapToObj(day -> corpus.name() + layout.suffix(LocalDate.ofEpochDay(day)))
            .toList(),
        seats(
            corpus,
            doc -> {
              int index = Arrays.binarySearch(days, firstDay.applyAsInt(doc));
              int shard = seatInIndex.applyAsInt(doc);
              return shard < 0 ? ~index : shard * days.length + index;
            }));
  }

  private static Field field(Corpus corpus, Layout layout) {
    Field field = corpus.mapping().field(layout.field());
    Column column = field == null ? null : corpus.segment().column(field.path());
    if (field == null || column == null || column.valueCount() == 0) {
      throw refusal(layout, "has no values in the data");
    }
    if (column.isMultiValued() || field.nestedPath() != null) {
      throw refusal(layout, "has several values in one document");
    }
    return field;
  }

  private static EngineException refusal(Layout layout, String reason) {
    return EngineException.illegalArgument(
        "the [layout] cannot go by [" + layout.field() + "], which " + reason);
  }
}
