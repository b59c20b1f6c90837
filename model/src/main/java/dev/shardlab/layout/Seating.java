package dev.shardlab.layout;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.routing.Routing;
import dev.shardlab.segment.Segment;
import dev.shardlab.settings.Settings;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a {@link Layout} settles about each document of a pack, before chance has its say. */
public final class Seating {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long DAY_NANOS = Duration.ofDays(1).toNanos();

  private final Survey survey;

  /**
   * For each document, its shard or, if its id is still to be drawn, the complement of its index;
   * null if they all go anywhere in one index.
   */
  private final int @Nullable [] seats;

  private Seating(
      Pack pack, Layout layout, List<Integer> days, @Nullable IntUnaryOperator seatOfDoc) {
    this.seats = seatOfDoc == null ? null : seats(pack, seatOfDoc);
    this.survey =
        new Survey(
            !layout.field().isEmpty()
                && pack.segment().column(field(pack, layout).path()).valueCount() > 0,
            seats == null ? pack.size() > 0 : Arrays.stream(seats).anyMatch(seat -> seat < 0),
            days);
  }

  public static Seating of(Pack pack, Layout layout, int shards) {
    Segment segment = pack.segment();
    Routing routing = routing(pack.mapping().settings(), shards);
    boolean routed = segment.column(MetaFields.ROUTING).valueCount() > 0;
    IntUnaryOperator own =
        doc -> routing.shard(segment.id(doc), routed ? segment.routing(doc) : null);
    IntUnaryOperator generated =
        doc -> routed && segment.routing(doc) != null ? own.applyAsInt(doc) : ~0;
    return switch (layout.kind()) {
      case RANDOM -> new Seating(pack, layout, List.of(), routed ? generated : null);
      case IDS -> new Seating(pack, layout, List.of(), own);
      case ROUTING -> new Seating(pack, layout, List.of(), byValue(pack, layout, routing));
      case DAILY, MONTHLY ->
          byTime(
              pack,
              layout,
              layout.routing().isEmpty()
                  ? generated
                  : byValue(pack, Layout.IDS.routedBy(layout.routing()), routing));
    };
  }

  public Survey survey() {
    return survey;
  }

  /**
   * The seats when there is an index for each of these days, some of which only other packs have.
   */
  int @Nullable [] among(List<Integer> allDays) {
    List<Integer> days = survey.days();
    if (seats == null || days.equals(allDays)) {
      return seats;
    }
    int[] indices = days.stream().mapToInt(day -> Collections.binarySearch(allDays, day)).toArray();
    return Arrays.stream(seats)
        .map(
            seat ->
                seat < 0
                    ? ~indices[~seat]
                    : seat / days.size() * allDays.size() + indices[seat % days.size()])
        .toArray();
  }

  private static int[] seats(Pack pack, IntUnaryOperator seatOfDoc) {
    int[] seats = new int[pack.size()];
    Arrays.parallelSetAll(seats, position -> seatOfDoc.applyAsInt(pack.doc(position)));
    return seats;
  }

  private static Routing routing(Settings settings, int shards) {
    Routing own = Routing.of(settings);
    return own.shards() == shards
        ? own
        : new Routing(shards, Routing.of(shards).routingShards(), own.partitionSize());
  }

  /** A document without the field has no routing value, and goes by its id. */
  private static IntUnaryOperator byValue(Pack pack, Layout layout, Routing routing) {
    Field field = field(pack, layout);
    Column column = pack.segment().column(field.path());
    ValueFormat format = field.format(null, null);
    IntFunction<String> text;
    if (field.encoding().hasDictionary()) {
      text = index -> format.format(column.dictionary().term((int) column.value(index)));
    } else if (field.encoding().isNumber() && !field.encoding().isFloatingPoint()) {
      text = index -> format.format(column.value(index));
    } else {
      throw layout.refusal("must hold strings or whole numbers, not " + field.typeName());
    }
    return doc ->
        routing.shard(
            pack.segment().id(doc),
            column.start(doc) == column.end(doc) ? null : text.apply(column.start(doc)));
  }

  private static Seating byTime(Pack pack, Layout layout, IntUnaryOperator seatInIndex) {
    Field field = field(pack, layout);
    if (field.type().valueType() != ValueType.DATE) {
      throw layout.refusal("must be a date, not " + field.typeName());
    }
    Column column = pack.segment().column(field.path());
    if (column.valueCount() < pack.size()) {
      throw layout.refusal("is missing from some documents, which would have no index");
    }
    long unit = field.encoding().equals(Encoding.NANOS) ? DAY_NANOS : DAY_MILLIS;
    IntUnaryOperator firstDay =
        doc -> {
          LocalDate day =
              LocalDate.ofEpochDay(Math.floorDiv(column.value(column.start(doc)), unit));
          return (int)
              (layout.kind() == Layout.Kind.DAILY ? day : day.withDayOfMonth(1)).toEpochDay();
        };
    int[] days = Arrays.stream(seats(pack, firstDay)).distinct().sorted().toArray();
    return new Seating(
        pack,
        layout,
        Arrays.stream(days).boxed().toList(),
        doc -> {
          int index = Arrays.binarySearch(days, firstDay.applyAsInt(doc));
          int shard = seatInIndex.applyAsInt(doc);
          return shard < 0 ? ~index : shard * days.length + index;
        });
  }

  private static Field field(Pack pack, Layout layout) {
    Field field = pack.mapping().field(layout.field());
    if (field == null) {
      throw layout.withoutValues();
    }
    if (pack.segment().column(field.path()).isMultiValued() || field.nestedPath() != null) {
      throw layout.refusal("has several values in one document");
    }
    return field;
  }
}
